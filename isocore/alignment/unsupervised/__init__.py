"""Alignment without a dictionary, and whether its map can be trusted."""
