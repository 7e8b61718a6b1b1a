"""Reading the table of a ``text-curves`` study."""

import numpy as np

from isocore.core.arrays import DataFrame
from isocore.core.errors import InputError
from isocore.measures.rsim import pearson
from isocore.studies.engine.fixed_test import ALL_WORDS
from isocore.studies.vulic.text_curves import SAME_TEXT

CURVES_READING = (
    "Each language has its own books and its own word list, so a gap may come from those as well as from its grammar. "
    "The curves say nothing of other subjects, or of sizes beyond their ends."
)
TESTAMENTS_READING = (
    "Both sides are trained on the same book, with equally many seed pairs from its word links. That cannot tell a "
    "language from its translator's style or its distance from English, and each is tested on its own sure links."
)


def curves_in(table: DataFrame, seed_pairs: int | None = None) -> dict[str, DataFrame]:
    """Return each language's scores on all test words by the table's first method, by default with the most seeds."""
    rows = table[(table["measure"] == "p_at_1_fixed_test") & (table["bin"] == ALL_WORDS)]
    if seed_pairs not in (None, *(counts := rows["seed_pairs"].unique().tolist())):
        raise InputError(f"`seed_pairs` must be one of {counts}, not {seed_pairs}.")
    rows = rows[(rows["method"] == rows["method"].iloc[0]) & (rows["seed_pairs"] == (seed_pairs or max(counts)))]
    return {str(language): curve for language, curve in rows.groupby("language", sort=False)}


def cost_in_text(curve: DataFrame, reference: DataFrame) -> float | None:
    """Return how many times the reference's text a curve needs: the median over the scores that both reach."""
    scores, sizes = reference["value"].cummax().to_numpy(), np.log(reference["tokens"].to_numpy(float))
    shared = curve[curve["value"].between(scores[0], scores[-1])]
    shifts = np.log(shared["tokens"].to_numpy(float)) - np.interp(shared["value"], scores, sizes)
    return round(float(np.exp(np.median(shifts))), 1) if len(shifts) else None


def by_word_forms(table: DataFrame) -> DataFrame:
    """Return each Testament's score against English from the same text, with its interval and its ``word_forms``."""
    rows = table.set_index("language")
    if (scores := rows[rows["measure"] == SAME_TEXT]).empty:
        raise InputError("This study has no Testaments: its spec has no english_bible.")
    return scores.assign(word_forms=rows["value"][rows["measure"] == "word_forms"]).reset_index()


def forms_correlation(testaments: DataFrame) -> float | None:
    """Return Spearman's correlation of word forms and score, over the rows of ``by_word_forms``."""
    return pearson(*testaments[["word_forms", "value"]].rank().to_numpy().T)
