"""One way from a text to translations. The learning curve has the default, and an option departs from it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from isocore.alignment import METHODS
from isocore.evaluation.bli.fixed_words import MapRecipe
from isocore.evaluation.text_samples import ALGORITHM
from isocore.text.lemmas import NO_LEMMATIZER, STEMS
from isocore.training import ALGORITHMS
from isocore.training.subword_svd import WIDTH


@dataclass(frozen=True)
class Setup:
    map: MapRecipe = MapRecipe()  # noqa: RUF009 (it is frozen)
    dim: int = WIDTH
    lemmatizer: str = NO_LEMMATIZER
    same_subject: bool = False
    """Whether the source is trained anew, on a text of the target's subject."""
    draft: bool = False
    """Whether a draft dictionary translates, and not the map."""
    algorithm: str = ALGORITHM
    epochs: int | None = None
    """Of an algorithm that has them. It then has the preset for small corpora, with that preset's width."""

    def training(self, tokenizer: str, *, source: bool = False) -> dict[str, Any]:
        """Return the arguments of ``isocore.train`` for one side."""
        settings: dict[str, Any] = {"tokenizer": tokenizer} if tokenizer != "words" else {}
        settings |= {"lemmatizer": self.lemmatizer} if self.lemmatizer != NO_LEMMATIZER and not source else {}
        if self.epochs:
            return {"algorithm": self.algorithm, "preset": "small", "settings": settings | {"epochs": self.epochs}}
        return {"algorithm": self.algorithm, "settings": settings | ({"dim": self.dim} if self.dim != WIDTH else {})}

    def describe(self, source_text: str | None) -> str:
        """Return what to do, as one sentence."""
        *first, last = self._steps(source_text)
        text = f"{', '.join(first)}, and {last}" if first else last
        return f"{text[0].upper()}{text[1:]}."

    def _steps(self, source_text: str | None) -> Iterator[str]:
        if self.same_subject:
            yield f"train the source on {source_text}"
        if self.epochs:
            yield f"train {ALGORITHMS[self.algorithm].title} for {self.epochs} epochs"
        if self.lemmatizer != NO_LEMMATIZER:
            yield f"merge the forms of a word by their {'first letters' if self.lemmatizer == STEMS else 'lemma'}"
        if self.dim != WIDTH:
            yield f"use {self.dim} dimensions"
        if self.draft:
            yield "draft a dictionary in place of a map"
            return
        if self.map.method != MapRecipe.method:
            yield f"map by {METHODS[self.map.method].title}"
        if self.map.retrieval == "csls":
            yield "rank the translations by CSLS"
