"""Scoring: lexicon induction and word similarity."""
