"""What ``isocore.train`` returns."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any

from isocore.core.display.numbers import show
from isocore.core.display.result import Part, Result, noted
from isocore.core.provenance import Provenance
from isocore.core.space import Space


@dataclass(frozen=True)
class Saved:
    tokens: int
    path: str | None
    """The .vec file or, for a run in the workspace, the space's name: either can be passed as a space."""
    loss: float | None
    objective: float | None


@dataclass(frozen=True, eq=False, repr=False)
class TrainResult(Result):
    """A finished training run, with its snapshots."""

    space: Space
    """The finished vectors."""
    finished: Saved
    snapshots: tuple[Saved, ...]
    model: str | None
    """The path of the fastText library's .bin."""
    settings: dict[str, Any]
    notes: tuple[str, ...]
    provenance: Provenance

    @property
    def final(self) -> str | None:
        return self.finished.path

    def records(self) -> list[dict[str, Any]]:
        """A row for each snapshot, and for the finished space."""
        return [asdict(saved) for saved in dict.fromkeys([*self.snapshots, self.finished])]

    def parts(self) -> Iterator[Part]:
        yield f"{self.settings['algorithm']} by {self.settings['engine']}: {len(self.space):,} words"
        rows = ([row["path"] or "", show(row["tokens"]), show(row["loss"])] for row in self.records())
        yield [["Saved as", "Tokens", "Held-out loss"], *rows]
        yield from noted(self.notes)

    def to_dict(self) -> dict[str, Any]:
        """Return the object that ``isocore train --json`` prints."""
        return {
            "final": self.final,
            "tokens": self.finished.tokens,
            "loss": self.finished.loss,
            "objective": self.finished.objective,
            "snapshots": [asdict(snapshot) for snapshot in self.snapshots],
            "model": self.model,
            "engine": self.settings["engine"],
            "words": len(self.space),
            "dimension": self.space.dimension,
            "settings": self.settings,
            "notes": list(self.notes),
            "provenance": self.provenance,
        }
