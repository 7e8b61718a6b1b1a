"""A draft as a dictionary of headwords, for other tools and for print."""
