"""How numbers, messages and results are shown to people."""
