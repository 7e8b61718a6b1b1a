"""Which words changed their meaning between two spaces of one language."""
