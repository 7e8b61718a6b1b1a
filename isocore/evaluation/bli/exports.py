"""The files that are handed over for a map: itself, the mapped vectors, its dictionary and its scores."""

import io
import json
from collections.abc import Callable, Iterable

import numpy as np

from isocore.core.kernel.similarity import nearest
from isocore.evaluation.bli.result import AlignResult
from isocore.io import maps
from isocore.io.tables import to_csv
from isocore.io.vectors import text

WORDS = 20_000


def files(result: AlignResult) -> dict[str, Callable[[], Iterable[bytes]]]:
    """Return by file name what makes its content."""
    source, target, alignment = result.source, result.target, result.alignment

    def saved_map() -> list[bytes]:
        maps.write_alignment(alignment, buffer := io.BytesIO())
        return [buffer.getvalue()]

    return {
        maps.FILE_NAME: saved_map,
        "source.vec": lambda: text.encode(source.words, alignment.map_source(source.vectors)),
        "target.vec": lambda: text.encode(target.words, alignment.map_target(target.vectors)),
        "dictionary.csv": lambda: [induced_dictionary(result)],
        "result.json": lambda: [json.dumps(result.to_dict(), ensure_ascii=False, indent=1).encode(), b"\n"],
    }


def induced_dictionary(result: AlignResult) -> bytes:
    """Return CSV of each word's first candidate. A mutual pair, each the other's nearest, is far more often right."""
    translator, rows = result.translator, np.arange(min(len(result.source), WORDS))
    found = translator.candidates(rows, 1)
    chosen, cosines = found.rows[:, 0], found.scores[:, 0].astype(float).round(4)
    mutual = nearest(translator.target[chosen], translator.source[:WORDS], 1).rows[:, 0] == rows
    translations = (result.target.words[row] for row in chosen)
    table = zip(result.source.words, translations, cosines.tolist(), mutual.astype(int).tolist(), strict=False)
    return to_csv(["source", "target", "cosine", "mutual"], table)
