"""Bilingual lexicon induction (BLI): splitting a lexicon, ranking translations, and the one scorer."""
