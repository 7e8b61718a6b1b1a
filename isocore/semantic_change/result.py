"""What ``isocore.changes`` returns."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from isocore.core.arrays import Rows, Values
from isocore.core.display.result import Part, Result, noted
from isocore.core.kernel.similarity import nearest
from isocore.core.normalize import normalized, unit
from isocore.core.provenance import Provenance
from isocore.core.space import Space
from isocore.io.tables import to_csv
from isocore.semantic_change.shifts import FALSE_DISCOVERIES, Shifts, least_significant

_NEIGHBOURS, _NEIGHBOURS_AMONG, _PRINTED = 5, 20_000, 20


@dataclass(frozen=True, eq=False)
class ChangedWords:
    """The shared words, the most changed first. ``ranks`` and ``neighbours`` have the source's, then the target's."""

    ranks: tuple[Rows, Rows]
    neighbours: tuple[Rows, Rows]
    distances: Values
    expected: Values
    """The median distance that noise gives a word of that frequency."""
    scores: Values
    """By how many standard deviations of that noise a word moved further."""
    needed: float
    """The score from which a change is real."""

    @classmethod
    def of(cls, source: Space, target: Space, shifts: Shifts, control: Shifts, normalize: str) -> "ChangedWords":
        expected, spread = control.noise(shifts.rarity)
        order = np.argsort(-(scores := (shifts.distances - expected) / spread), kind="stable")
        rows = shifts.pairs.source[order], shifts.pairs.target[order]
        near = _neighbours(source, rows[0], normalize), _neighbours(target, rows[1], normalize)
        values = shifts.distances[order], expected[order], scores[order]
        return cls((rows[0] + 1, rows[1] + 1), near, *values, least_significant(scores))


def _neighbours(space: Space, rows: Rows, normalize: str) -> Rows:
    vectors = unit(normalized(space.vectors, normalize))
    found = nearest(vectors[rows], vectors[:_NEIGHBOURS_AMONG], _NEIGHBOURS + 1).rows
    return np.take_along_axis(found, np.argsort(found == rows[:, None], axis=1, kind="stable"), axis=1)[:, :_NEIGHBOURS]


@dataclass(frozen=True, eq=False, repr=False)
class ChangesResult(Result):
    """Every shared word, ranked by how far its meaning moved."""

    source: Space
    target: Space
    ranked: ChangedWords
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
        return self.words[: np.count_nonzero(self.ranked.scores >= self.ranked.needed)]

    def records(self, count: int | None = None) -> list[dict[str, Any]]:
        ranked = self.ranked
        return [
            {
                "word": word,
                "score": float(ranked.scores[place]),
                "significant": bool(ranked.scores[place] >= ranked.needed),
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
        control, count = self.settings["control"], len(self.changed)
        noise = f"between {control[0]} and {control[1]}" if control else "of this pair's other words"
        found = f"{count:,} of the {len(self.ranked.scores):,} shared words changed by more than the noise {noise}"
        rate = f"If that noise is normal, at most {FALSE_DISCOVERIES:.0%} of those are expected to be false."
        return f"{found} at their frequency. {rate if count else 'The first words below may well be noise.'}"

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
            **spaces,
            **about,
        }

    def to_csv(self) -> bytes:
        rows = self.records()
        cells = ([", ".join(cell) if isinstance(cell, list) else cell for cell in row.values()] for row in rows)
        return to_csv(list(rows[0]), cells)
