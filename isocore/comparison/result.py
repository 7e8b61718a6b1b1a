"""What ``isocore.compare`` returns."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from isocore.comparison.latex import tables
from isocore.comparison.pairs import Row, lexicon_title, reversed_row, tested_on
from isocore.core.display.numbers import show
from isocore.core.display.result import Part, Result, noted
from isocore.core.display.wording import with_flags
from isocore.core.provenance import Provenance
from isocore.core.settings import choose
from isocore.evaluation.bli.scores import SCORE_TITLES
from isocore.io.tables import to_csv
from isocore.measures import MEASURES, SCORES

_FIRST = (
    *("source", "target", "method", "p_at_1", "p_at_1_low", "p_at_1_high", "shuffled_p_at_1", "p_at_1_without_copies"),
    *("mrr", "mrr_low", "mrr_high", "best", "p_value", "trusted", "test_words", "seed_pairs", "lexicon", "rsim"),
)
_LOOKALIKES = (
    "Lookalikes are words that two languages spell alike. They are mostly names and loans, and some are no "
    "translations, so a score on them cannot be set beside one on a lexicon."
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

    pairs: tuple[Row, ...]
    """A row for each pair and method. A space that could not be read has one row, with no target and its ``reason``."""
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

    def cells(self, method: str | None = None) -> dict[tuple[str, str], Row]:
        """Return one method's rows by source and target. All against all, each pair is there in both directions."""
        methods = {name: name for name in self.settings["methods"]}
        method = choose(methods, method or next(iter(methods)), "method of this comparison called")
        rows = {(row["source"], row["target"]): row for row in self.pairs if row["method"] == method}
        return {(b, a): reversed_row(row) for (a, b), row in rows.items() if "reverse_p_at_1" in row} | rows

    def matrix(self, score: str = "p_at_1", method: str | None = None) -> np.ndarray:
        """Return a score with a row for each of ``sources.names`` and a column for each of ``targets.names``."""
        choose(self.titles, score, "score of this comparison called")
        cells = self.cells(method)
        values = [[cells.get((a, b), {}).get(score) for b in self.targets.names] for a in self.sources.names]
        return np.array(values, dtype=float)

    def records(self) -> list[Row]:
        keys = [*dict.fromkeys([*_FIRST, *(key for row in self.pairs for key in row if key != "reason")]), "reason"]
        return [{key: row.get(key) for key in keys} for row in self.pairs]

    def shown_rows(self) -> list[list[str]]:
        """Return a header and the rows, rounded for reading."""
        several, measured = len(self.settings["methods"]) > 1, list(self.titles)[2:]
        records = [row for row in self.records() if row["target"] is not None]
        back = any("reverse_p_at_1" in row for row in records)
        header = ["Source", "Target", *["Method"] * several, "P@1", "95% interval", "Chance", "MRR"]
        header += [*["p against the best"] * several, *["P@1 back"] * back]
        rows = [[*header, *(self.titles[key] for key in measured), "Tested on"]]
        for row in records:
            interval = "" if row["p_at_1"] is None else f"{row['p_at_1_low']:.3f} to {row['p_at_1_high']:.3f}"
            method = row["method"] + " (not trusted)" * (row["trusted"] is False)
            p_value = "best" if row["best"] else "" if row["p_value"] is None else f"{row['p_value']:.2g}"
            reverse = show(row.get("reverse_p_at_1")) + " (not trusted)" * (row.get("reverse_trusted") is False)
            cells = [row["source"], row["target"], *[method] * several, show(row["p_at_1"]), interval]
            cells += [show(row["shuffled_p_at_1"]), show(row["mrr"]), *[p_value] * several, *[reverse] * back]
            rows.append([*cells, *(show(row.get(key)) for key in measured), tested_on(row)])
        return rows

    def problems(self) -> list[str]:
        """Say why a space was not read, or a pair has no score."""
        back = (reversed_row(row) for row in self.pairs if not row.get("reason"))
        failed = (row for row in (*self.pairs, *back) if row.get("reason"))
        said = (
            f"{row['source']} with {row['target']} has no score. " * (row["target"] is not None)
            + f"{row['source']} was not read. " * (row["target"] is None)
            + row["reason"]
            for row in failed
        )
        return list(dict.fromkeys(said))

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
        settings, rows = self.settings, [row for row in self.records() if row["p_at_1"] is not None]
        if not rows:
            return "No pair has a score."

        def span(key: str) -> str:
            low, high = min(row[key] for row in rows), max(row[key] for row in rows)
            return f"{low:,}" if low == high else f"{low:,} to {high:,}"

        lexicons = list(dict.fromkeys(lexicon_title(row) for row in rows))
        which = "Each pair is marked with its own." * (len(lexicons) > 1)
        retrieval = "CSLS" if settings["retrieval"] == "csls" else "cosine"
        sentences = [
            f"Bilingual lexicon induction from source to target: P@1 and MRR by {retrieval} among all target words "
            f"(at most {settings['max_words']:,}), with 95% Wilson intervals, after "
            f"{settings['normalize']} preprocessing.",
            f"Tested on: {'; '.join(lexicons)}. {which}".strip(),
            *[_LOOKALIKES] * any(row["lookalikes"] for row in rows),
            f"All methods of a pair are tested on the same {span('test_words')} source words, none of them a seed "
            f"({span('seed_pairs')} seed pairs; random seed {settings['seed']}).",
            "Chance is the best rotation's P@1 when the target's vectors are shuffled.",
        ]
        if len(settings["methods"]) > 1:
            sentences.append(
                "Each method's P@1 is tested against the pair's best by McNemar's exact test, with Holm's correction "
                "for all comparisons of two methods."
            )
        return " ".join(sentences)

    def to_latex(self) -> str:
        """Return pairs against methods as a ``table`` with its caption, or as several. It needs no package."""
        return tables(self.records(), self.settings["methods"], [self.caption(), *map(with_flags, self.problems())])
