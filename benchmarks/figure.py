"""A measured figure with its target."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    at_least: float | None = None
    at_most: float | None = None

    @property
    def missed(self) -> bool:
        too_low = self.at_least is not None and self.value < self.at_least
        return too_low or (self.at_most is not None and self.value > self.at_most)

    def __str__(self) -> str:
        bounds = {"at least": self.at_least, "at most": self.at_most}
        target = "".join(f"  {words} {bound:g}" for words, bound in bounds.items() if bound is not None)
        return f"{self.name:<68}{self.value:>10.4g}{target}{'  MISSED' if self.missed else ''}"
