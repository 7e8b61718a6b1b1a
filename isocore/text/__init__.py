"""Raw text to sentences of tokens, and samples of them."""
