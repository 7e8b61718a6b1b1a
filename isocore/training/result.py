"""What ``isocore.train`` returns."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from isocore.core.arrays import Matrix
from isocore.core.display.numbers import show
from isocore.core.display.result import Part, Result, noted
from isocore.core.errors import InputError
from isocore.core.provenance import Provenance
from isocore.core.space import Space
from isocore.text.subwords import Subwords
from isocore.training import models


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
    """The path of the file that gives any word a vector: fastText's model.bin, or Subword SVD's subwords.npz."""
    settings: dict[str, Any]
    notes: tuple[str, ...]
    provenance: Provenance
    subwords: Subwords | None = None
    """Subword SVD's parts of words, if the run was not stored."""

    @property
    def final(self) -> str | None:
        return self.finished.path

    def vectors_of(self, words: Sequence[str]) -> Matrix:
        """Return vectors made from the words' parts, so also for words that the corpus lacks.

        Args:
            words: Spelled as the corpus's words are: by default, in lower case.

        Returns:
            A row for each word. It is zeros if none of the word's parts is known.

        Example:
            >>> import isocore
            >>> isocore.train("demo/bible/es", dim=20).vectors_of(["pescadería"]).shape
            (1, 20)
        """
        if self.subwords:
            return self.subwords.vectors_of(words)
        if self.model is None:
            raise InputError("Only subword-svd, and fastText with its model.bin kept, have vectors for other words.")
        return models.vectors_of(Path(self.model), words)

    def records(self) -> list[dict[str, Any]]:
        """Return a row for each snapshot, and for the finished space."""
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
