"""Reading the table of a ``text-curves`` study."""

import numpy as np

from isocore.core.arrays import DataFrame
from isocore.core.errors import InputError
from isocore.studies.engine.fixed_test import ALL_WORDS

CURVES_READING = (
    "Each language has its own books and its own word list, so a gap may come from those as well as from its grammar. "
    "The curves say nothing of other subjects, or of sizes beyond their ends."
)
TESTAMENTS_READING = (
    "The same book, equally many seed pairs, and word links as every lexicon. That cannot tell a language from its "
    "translator's style or its distance from English. Each language is tested on the words that it has sure links for."
)
COMPARED_SEEDS = 250
"""The seed pairs with which Testaments are compared. Each of the recorded ones has so many."""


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
    """Return for each language's whole text its ``word_forms``, ``usable_seeds``, and score with its interval.

    The score is by the table's first method, and with the number of seed pairs that is nearest to ``COMPARED_SEEDS``.
    """
    whole = table[
        (table["tokens"] == table.groupby("language")["tokens"].transform("max")) & (table["bin"] == ALL_WORDS)
    ]
    count = min(whole["seed_pairs"].dropna(), key=lambda count: abs(count - COMPARED_SEEDS))
    chosen = (whole["method"] == whole["method"].dropna().iloc[0]) & (whole["seed_pairs"] == count)
    rows = whole[whole["method"].isna() | chosen].set_index("language")
    sizes = {name: rows["value"][rows["measure"] == name] for name in ("word_forms", "usable_seeds")}
    return rows[rows["measure"] == "p_at_1_fixed_test"].assign(**sizes).reset_index()
