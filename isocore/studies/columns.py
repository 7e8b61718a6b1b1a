"""What the values of a study's ``measure`` column mean."""

from isocore.measures import SCORES
from isocore.measures.measure import Score

STUDY_MEASURES = {
    "mrr": Score("MRR", "higher", "Mean reciprocal rank on one fixed test. A word the space lacks counts as wrong."),
    "p_at_1": Score("P@1", "higher", "The share of that fixed test whose first candidate is right."),
    "mrr_shared": Score("MRR on shared words", "higher", "MRR on the test words that even the smallest space has."),
    "coverage": Score("Coverage", "higher", "The share of the test's words that the space has a translation for."),
    **{name: SCORES[name] for name in ("rsim", "gh", "evs")},
    "word_similarity": Score("Word similarity", "higher", "Spearman's correlation of cosines with people's ratings."),
    "loss": Score("Held-out loss", "lower", "The negative-sampling loss on sentences that were not trained on."),
    "objective": Score("GloVe objective", "lower", "GloVe's weighted squared error, for each entry of its table."),
    "words": Score("Vocabulary", "higher", "How many words the space has."),
    "usable_seeds": Score("Usable seeds", "higher", "How many of the seed pairs the space has."),
}
