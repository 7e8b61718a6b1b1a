"""Texts in the library: the stored ones, and those that come from a language's name."""
