"""Every number on which a verdict turns.

``python -m benchmarks DATA verdicts`` prints where real pairs lie between them, and docs/verdicts.md has that table.
"""

from isocore.evaluation.bli.scores import THIN_BIN

# Health, after preprocessing. Finished spaces need half of their directions or more for 90% of their variance,
# and their mean cosine is under 0.3. A fastText run after a fiftieth of its training needs 5 of 100.
COLLAPSED_DIRECTIONS = 4
COLLAPSED_SHARE = 0.06
UNDER_TRAINED_SHARE = 0.35
CONE_COSINE = 0.9
ROUNDING_SPREAD = 1e-8
"""The variance of unit vectors that are the same to four digits."""
NARROW_SPREAD = 0.01
"""A cone this narrow may still hold a shape, which centring brings out. If none shows, the cone is the cause."""
DEAD_ROWS_SHARE = 0.5
NOTABLE_ROWS_SHARE = 0.01
STRONG_HUBNESS = 3.0
LEAST_WORDS_FOR_HEALTH = 50
"""Fewer words cannot fill many directions, however well they were trained."""

# P@1 on held-out words. Pairs that the field calls solved score 0.5 or more, those it calls hard 0.1 to 0.35,
# and chance, which is 0 to 0.15 with real lexicons, must lie clearly below.
LEAST_TEST_WORDS = THIN_BIN
ALIGNS_FROM = 0.4
ALIGNS_AT_WORST = 0.3
"""The lower end of the 95% interval must reach this too, and so must the lead over chance."""
WEAK_FROM = 0.05
FAILS_AT_BEST = 0.15
"""If the interval reaches further above chance, a low score is not yet a failure."""

# RSIM is 0.3 or more for languages that align at all, and within 0.05 of 0 for a shuffled dictionary.
SHARED_STRUCTURE_RSIM = 0.1
CLEAR_STRUCTURE_RSIM = 0.3
CLOSE_STRUCTURE_RSIM = 0.6

SCARCE_SEEDS_PER_DIMENSION = 2
"""With fewer seed words the rotation is not pinned down, so a low score may be the lexicon's fault."""

SEARCH_ALIGNS_FROM = 0.15
"""Without any test: the lead over random starts from which a trusted map is taken to align, and not weakly."""

ONE_LANGUAGE_SHARE = 0.5
"""Two spaces that share more of their frequent words are of one language, unless the lexicon says otherwise."""

COMMONEST_WORDS, STILL_COMMON_WORDS, COMMONEST_SHARE = 20, 500, 0.75
"""So are two whose 20 commonest words are mostly among the other's 500: these do not depend on the subject."""

MOSTLY_COPIES = 0.9
"""If copying gets this share of the test words right, the rest are oddities, and the verdict rests on all."""
