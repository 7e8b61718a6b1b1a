"""What ``isocore.changes`` returns."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from isocore.core.arrays import Rows, Values
from isocore.core.display.result import Part, Result, noted
from isocore.core.provenance import Provenance
from isocore.core.space import Space
from isocore.io.tables import to_csv
from isocore.semantic_change.noise import FALSE_DISCOVERIES, Noise
from isocore.semantic_change.shifts import Shifts

_LISTED_NEIGHBOURS, _PRINTED = 5, 20


@dataclass(frozen=True, eq=False)
class ChangedWords:
    """The shared words, the most changed first. ``ranks`` and ``neighbours`` have the source's, then the target's."""

    ranks: tuple[Rows, Rows]
    neighbours: tuple[Rows, Rows]
    distances: Values
    expected: Values
    """The distance that noise gives such a word."""
    scores: Values
    """By how many standard deviations of that noise a word moved further."""
    needed: float | None
    """The score from which a change is real, unless none can be told from noise."""

    @classmethod
    def of(cls, shifts: Shifts, noise: Noise, needed: float | None) -> "ChangedWords":
        order = np.argsort(-noise.scores, kind="stable")
        ranks = shifts.pairs.source[order] + 1, shifts.pairs.target[order] + 1
        left, right = (rows[order, :_LISTED_NEIGHBOURS] for rows in shifts.neighbours)
        return cls(ranks, (left, right), shifts.distances[order], noise.expected[order], noise.scores[order], needed)

    @property
    def real(self) -> int:
        """How many of the first words moved further than noise."""
        return 0 if self.needed is None else int(np.count_nonzero(self.scores >= self.needed))


@dataclass(frozen=True, eq=False, repr=False)
class ChangesResult(Result):
    """Every shared word, ranked by how far its meaning moved."""

    source: Space
    target: Space
    ranked: ChangedWords
    obstacle: str | None
    """Why the words are only ranked, and no change is called real."""
    settings: dict[str, Any]
    notes: tuple[str, ...]
    provenance: Provenance

    @property
    def words(self) -> list[str]:
        """All of them, the most changed first."""
        return [self.source.words[rank - 1] for rank in self.ranked.ranks[0]]

    @property
    def changed(self) -> list[str]:
        """Those whose change is more than noise."""
        return self.words[: self.ranked.real]

    def records(self, count: int | None = None) -> list[dict[str, Any]]:
        ranked, real = self.ranked, self.ranked.real
        return [
            {
                "word": word,
                "score": float(ranked.scores[place]),
                "significant": place < real,
                "distance": float(ranked.distances[place]),
                "expected_distance": float(ranked.expected[place]),
                "source_rank": int(ranked.ranks[0][place]),
                "target_rank": int(ranked.ranks[1][place]),
                "source_neighbours": [self.source.words[row] for row in ranked.neighbours[0][place]],
                "target_neighbours": [self.target.words[row] for row in ranked.neighbours[1][place]],
            }
            for place, word in enumerate(self.words[:count])
        ]

    def summary(self) -> str:
        control, count, shared = self.settings["control"], self.ranked.real, len(self.ranked.scores)
        if self.obstacle:
            return f"The {shared:,} shared words are ranked, but no change can be told from noise. {self.obstacle}"
        noise = f"between {control[0]} and {control[1]}" if control else "of this pair's other words"
        found = f"of the {shared:,} shared words moved further than the noise {noise} explains."
        if not count:
            return f"None {found} The first words below may well be noise."
        return f"{count:,} {found} On average, at most {FALSE_DISCOVERIES:.0%} of such a list is noise all the same."

    def parts(self) -> Iterator[Part]:
        yield f"{self.source.name} to {self.target.name}: {self.summary()}"
        rows = [["Word", "Score", "Real", "Frequency ranks", "Neighbours in the source", "In the target"]]
        for row in self.records(_PRINTED):
            facts = (
                f"{row['score']:z.1f}",
                "yes" if row["significant"] else "no",
                f"{row['source_rank']}, {row['target_rank']}",
            )
            rows.append(
                [row["word"], *facts, *(", ".join(row[f"{side}_neighbours"][:3]) for side in ("source", "target"))]
            )
        yield rows
        yield from noted(self.notes)

    def to_dict(self) -> dict[str, Any]:
        """Return the object that ``isocore changes --json`` prints."""
        spaces = {"source": self.source.summary(), "target": self.target.summary()}
        about = {"settings": self.settings, "notes": list(self.notes), "provenance": self.provenance}
        return {
            "words": self.records(),
            "changed": len(self.changed),
            "needed_score": self.ranked.needed,
            "summary": self.summary(),
            **spaces,
            **about,
        }

    def to_csv(self) -> bytes:
        rows = self.records()
        cells = ([", ".join(cell) if isinstance(cell, list) else cell for cell in row.values()] for row in rows)
        return to_csv(list(rows[0]), cells)
