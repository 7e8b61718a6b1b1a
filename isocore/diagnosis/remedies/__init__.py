"""What would help a pair: the trials, the control language, and the advice that follows from them."""
