"""The dictionary that a map induces, for the frequent source words."""

import numpy as np

from isocore.core.similarity import nearest
from isocore.evaluation.result import AlignResult
from isocore.io.tables import to_csv

FILE_NAME = "dictionary.csv"
WORDS = 20_000


def induced_dictionary(result: AlignResult) -> bytes:
    """Return CSV of each word's first candidate. A mutual pair, each the other's nearest, is far more often right."""
    translator, rows = result.translator, np.arange(min(len(result.source), WORDS))
    found = translator.candidates(rows, 1)
    chosen, cosines = found.rows[:, 0], found.scores[:, 0].astype(float).round(4)
    mutual = nearest(translator.target[chosen], translator.source[:WORDS], 1).rows[:, 0] == rows
    translations = (result.target.words[row] for row in chosen)
    table = zip(result.source.words, translations, cosines.tolist(), mutual.astype(int).tolist(), strict=False)
    return to_csv(["source", "target", "cosine", "mutual"], table)
