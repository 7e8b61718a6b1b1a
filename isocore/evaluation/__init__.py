"""Scoring: bilingual lexicon induction (BLI), word similarity, and preparing a pair for the measures."""
