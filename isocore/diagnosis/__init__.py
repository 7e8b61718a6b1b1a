"""The verdict on a pair of spaces, and what would help."""
