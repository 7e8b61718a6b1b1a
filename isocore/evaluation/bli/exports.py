"""The files that are handed over for a map: itself, the mapped vectors, its dictionary and its scores."""

import io
import json
from collections.abc import Callable, Iterable

import numpy as np

from isocore.core.arrays import Rows, Values
from isocore.core.display.plurals import counted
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
    """Return CSV of each word's first candidate, and whether the two are each the other's nearest."""
    chosen, cosines, mutual = _firsts(result, np.arange(min(len(result.source), WORDS)))
    translations = (result.target.words[row] for row in chosen)
    table = zip(
        result.source.words,
        translations,
        cosines.astype(float).round(4).tolist(),
        mutual.astype(int).tolist(),
        strict=False,
    )
    return to_csv(["source", "target", "cosine", "mutual"], table)


def caveat(result: AlignResult) -> str:
    """Say what the dictionary's columns are worth, by the test words if the map has not seen them."""
    measured = ""
    if result.ranking and not result.protocol.cross_validated:
        best = result.ranking.best()
        if len(hits := best.rank[_firsts(result, best.source)[2]] == 1):
            measured = f" It is right for {hits.mean():.0%} of the {counted(len(hits), 'test word')} marked mutual."
    return (
        'In dictionary.csv, "mutual" says only that two words are nearest to each other, as many are under any '
        f"map.{measured} For entries with probabilities, use isocore dictionary or the Dictionary page."
    )


def _firsts(result: AlignResult, rows: Rows) -> tuple[Rows, Values, np.ndarray]:
    translator = result.translator
    found = translator.candidates(rows, 1)
    back = nearest(translator.target[found.rows[:, 0]], translator.source[:WORDS], 1)
    return found.rows[:, 0], found.scores[:, 0], back.rows[:, 0] == rows
