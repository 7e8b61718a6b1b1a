"""What the values of a study's ``measure`` column mean."""

from isocore.evaluation.bli.scores import SCORE_MEANINGS, SCORE_TITLES
from isocore.measures import SCORES
from isocore.measures.measure import Score

STUDY_MEASURES = {
    "mrr_fixed_test": Score("MRR on a fixed test", "higher", "MRR with a word that the space lacks counted as wrong."),
    "p_at_1_fixed_test": Score("P@1 on a fixed test", "higher", "P@1 with such a word counted as wrong."),
    **{
        key: Score(SCORE_TITLES[key], "higher", f"{SCORE_MEANINGS[key]} Words that the space lacks are left out.")
        for key in ("mrr", "p_at_1", "mrr_per_pair")
    },
    "mrr_shared": Score("MRR on shared words", "higher", "MRR on the test words that even the smallest space has."),
    "coverage": Score("Coverage", "higher", "The share of the test's words that the space has a translation for."),
    "rsim_shared": Score("RSIM on shared words", "higher", "RSIM on the pairs that even the smallest space has."),
    **{name: SCORES[name] for name in ("rsim", "gh", "evs")},
    "word_similarity": Score("Word similarity", "higher", "Spearman's correlation of cosines with people's ratings."),
    "loss": Score("Held-out loss", "lower", "The negative-sampling loss on sentences that were not trained on."),
    "objective": Score("GloVe objective", "lower", "GloVe's weighted squared error, for each entry of its table."),
    "words": Score("Vocabulary", "higher", "How many words the space has."),
    "p_at_1_same_text": Score("P@1 from the same text", "higher", "With English trained on the same New Testament."),
    "word_forms": Score("Word forms", "lower", "How many different words the text has."),
    "usable_seeds": Score("Usable seeds", "higher", "How many of the seed pairs the space has."),
}
