"""What would help a pair: the trials, the recorded languages, and the advice that follows from them."""
