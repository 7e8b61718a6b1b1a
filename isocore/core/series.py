"""What orders a series of spaces: tokens read, layers, years or training steps."""

from collections.abc import Collection, Container
from dataclasses import dataclass

from isocore.core.display.numbers import abbreviate, count_label


@dataclass(frozen=True)
class Axis:
    """One way of numbering a series. Its ``name`` is the key of a snapshot's position, and a table's column."""

    name: str
    title: str
    phrase: str
    counts: bool = False
    """Whether its positions are large counts, which are abbreviated and drawn on a logarithmic scale."""

    def label(self, position: int) -> str:
        return count_label(position) if self.counts else str(position)

    def at(self, position: float) -> str:
        """Return a position in words.

        >>> AXES["tokens"].at(1_234_567), AXES["year"].at(1990)
        ('After 1.23M tokens', 'In 1990')
        """
        return self.phrase.format(abbreviate(position) if self.counts else f"{position:.0f}")

    def apart(self, positions: Collection[int]) -> dict[int, str]:
        """Return each position in words, with all its digits if two would else read alike."""
        short = {position: self.at(position) for position in positions}
        if len(set(short.values())) == len(short):
            return short
        return {position: self.phrase.format(f"{position:,}") for position in positions}


AXES = {
    "tokens": Axis("tokens", "Tokens read in training", "After {} tokens", counts=True),
    "layer": Axis("layer", "Layer", "At layer {}"),
    "year": Axis("year", "Year", "In {}"),
    "step": Axis("step", "Training step", "After {} steps", counts=True),
}


def axis_in(keys: Container[str]) -> Axis:
    """Return the axis of a snapshot's description, or of a study's table."""
    return next((axis for name, axis in AXES.items() if name in keys), AXES["tokens"])
