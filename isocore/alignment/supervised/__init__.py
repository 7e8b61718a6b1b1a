"""Alignment from a seed lexicon."""
