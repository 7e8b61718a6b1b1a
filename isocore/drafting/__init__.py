"""A draft dictionary: several kinds of evidence name candidates, and one ranker weighs them."""
