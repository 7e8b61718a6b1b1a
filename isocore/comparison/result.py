"""What ``isocore.compare`` returns."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from isocore.comparison.latex import tables
from isocore.comparison.prose import describe_gaps, describe_protocol
from isocore.comparison.rows import OneWay, PairRow
from isocore.core.display.numbers import show
from isocore.core.display.result import Part, Result, noted
from isocore.core.display.wording import with_flags
from isocore.core.provenance import Provenance
from isocore.core.settings import choose, one_of
from isocore.evaluation.bli.scores import SCORE_TITLES
from isocore.io.tables import to_csv
from isocore.measures import MEASURES, SCORES

_FIRST = (
    *("source", "target", "method", "p_at_1", "p_at_1_low", "p_at_1_high", "shuffled_p_at_1", "p_at_1_without_copies"),
    *("mrr", "mrr_low", "mrr_high", "best", "p_value", "trusted", "test_words", "seed_pairs", "lexicon", "rsim"),
)


@dataclass(frozen=True)
class Edge:
    """The spaces along one edge of the matrix. Those of a series have an ``axis``, and a position on it."""

    names: tuple[str, ...]
    axis: str | None = None
    positions: tuple[int, ...] = ()


@dataclass(frozen=True, eq=False, repr=False)
class CompareResult(Result):
    """Many pairs' scores."""

    pairs: tuple[PairRow, ...]
    """A row for each pair and method."""
    unread: dict[str, str]
    """Why a space could not be read, by its name."""
    sources: Edge
    targets: Edge
    settings: dict[str, Any]
    notes: tuple[str, ...]
    provenance: Provenance

    @property
    def titles(self) -> dict[str, str]:
        """The scores that can be drawn, by their keys."""
        measured = (key for name in self.settings["measures"] for key in MEASURES[name].scores)
        return {key: SCORE_TITLES[key] for key in ("p_at_1", "mrr")} | {key: SCORES[key].title for key in measured}

    def cells(self, method: str | None = None) -> dict[tuple[str, str], PairRow]:
        """Return one method's rows by source and target. All against all, each pair is there in both directions."""
        methods = self.settings["methods"]
        method = one_of(methods, method or methods[0], "method of this comparison called")
        rows = [row for row in self.pairs if row.method == method]
        return {(row.source, row.target): row for row in (*filter(None, map(PairRow.reversed, rows)), *rows)}

    def matrix(self, score: str = "p_at_1", method: str | None = None) -> np.ndarray:
        """Return a score with a row for each of ``sources.names`` and a column for each of ``targets.names``."""
        choose(self.titles, score, "score of this comparison called")
        values = {names: row.value(score) for names, row in self.cells(method).items()}
        return np.array([[values.get((a, b)) for b in self.targets.names] for a in self.sources.names], dtype=float)

    def records(self) -> list[dict[str, Any]]:
        """Return a row for each pair and method, and one with a ``reason`` for each space that was not read."""
        rows = [row.record() for row in self.pairs] + [
            {"source": name, "reason": why} for name, why in self.unread.items()
        ]
        keys = [*dict.fromkeys([*_FIRST, *(key for row in rows for key in row if key != "reason")]), "reason"]
        return [{key: row.get(key) for key in keys} for row in rows]

    def shown_rows(self) -> list[list[str]]:
        """Return a header and the rows, rounded for reading."""
        shown = list(map(self._shown, self.pairs))
        return [list(shown[0]), *(list(row.values()) for row in shown)]

    def _shown(self, row: PairRow) -> dict[str, str]:
        several, precision = len(self.settings["methods"]) > 1, row.forward.p_at_1
        cells = {"Source": row.source, "Target": row.target}
        if several:
            cells["Method"] = row.method + _doubt(row.forward)
        cells["P@1"] = show(row.value("p_at_1"))
        cells["95% interval"] = f"{precision.low:.3f} to {precision.high:.3f}" if precision else ""
        cells |= {"Chance": show(row.chance("p_at_1")), "MRR": show(row.value("mrr"))}
        if several:
            cells["p against the best"] = "best" if row.best else "" if row.p_value is None else f"{row.p_value:.2g}"
        if back := row.reversed():
            cells["P@1 back"] = show(back.value("p_at_1")) + _doubt(back.forward)
        measured = {title: show(row.value(key)) for key, title in self.titles.items() if key in SCORES}
        return cells | measured | {"Tested on": row.tested_on}

    def problems(self) -> list[str]:
        """Say why a space was not read, or a pair has no score."""
        return list(dict.fromkeys(describe_gaps(self.pairs, self.unread)))

    def parts(self) -> Iterator[Part]:
        yield self.shown_rows()
        yield from self.problems()
        yield self.caption()
        yield from noted(self.notes)

    def to_dict(self) -> dict[str, Any]:
        """Return the object that ``isocore compare --json`` prints."""
        about = {"settings": self.settings, "notes": list(self.notes), "provenance": self.provenance}
        return {"pairs": self.records(), "caption": self.caption(), **about}

    def to_csv(self) -> bytes:
        records = self.records()
        rows = [row | {key: with_flags(row[key] or "") for key in row if key.endswith("reason")} for row in records]
        return to_csv(list(rows[0]), (list(row.values()) for row in rows))

    def caption(self) -> str:
        """Return the protocol in a few sentences."""
        return describe_protocol(self.pairs, self.settings)

    def to_latex(self) -> str:
        """Return pairs against methods as a ``table`` with its caption, or as several. It needs no package."""
        return tables(self.pairs, self.settings["methods"], [self.caption(), *map(with_flags, self.problems())])


def _doubt(scores: OneWay) -> str:
    return " (not trusted)" if scores.trusted is False else ""
