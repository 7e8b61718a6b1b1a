"""What a training algorithm is given, and what it yields."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, TypeVar

from pydantic import Field, field_validator

from isocore.core.progress import Progress, silent
from isocore.core.settings import Entry, Settings
from isocore.core.space import Space
from isocore.text.lemmas import NO_LEMMATIZER, STEMS, simplemma_has
from isocore.text.orthography import AUTO
from isocore.text.subwords import Subwords
from isocore.text.tokens import TokenizerName
from isocore.training.corpus import Corpus

MAX_THREADS = 256


class TrainSettings(Settings):
    dim: int = Field(100, ge=2, le=2_048, description="Dimensions of each vector.")
    window: int = Field(5, ge=1, le=100, description="Context words on each side.")
    min_count: int = Field(5, ge=1, description="Rarer words get no vector.")
    tokenizer: TokenizerName = Field(
        "words", description="words: lower case, no punctuation. as-is: split at spaces only. japanese: MeCab."
    )
    letters: str = Field(
        AUTO,
        pattern=r"^(auto|none|\W*)$",
        description="Marks that are letters, such as -:' (the last also at a word's edges), or none. "
        "auto: those that the text shows to be.",
    )
    lemmas: bool = Field(False, description="Train on the lemmas of a CoNLL-U corpus.")
    lemmatizer: str = Field(
        NO_LEMMATIZER,
        description="Merges a word's forms. A language's code, such as es, or stems: by the first six letters.",
    )
    shuffle: bool = Field(False, description="Put the sentences in a seeded random order first.")

    @field_validator("lemmatizer")
    @classmethod
    def _is_a_lemmatizer(cls, name: str) -> str:
        if name not in (NO_LEMMATIZER, STEMS) and not simplemma_has(name):
            raise ValueError("give none, stems, or the code of one of simplemma's languages")
        return name


class EpochSettings(TrainSettings):
    epochs: int = Field(5, ge=1, le=10_000, description="Passes over the corpus.")
    rate: float = Field(0.05, gt=0, description="The learning rate at the start.")
    threads: int = Field(1, ge=1, le=MAX_THREADS, description="Only with one thread does a run repeat exactly.")


A = TypeVar("A", bound=TrainSettings)


@dataclass(frozen=True)
class Run:
    corpus: Corpus
    stops: tuple[int, ...] = ()
    """The token counts at which snapshots are wanted, in order and before the end."""
    seed: int = 0
    progress: Progress = silent


@dataclass(frozen=True, eq=False)
class Snapshot:
    """One run's state after ``tokens`` tokens. The last snapshot of a run is the finished model."""

    tokens: int
    space: Space
    loss: float | None
    """On held-out text; ``None`` if the corpus is too small to hold any out."""
    objective: float | None = None
    """GloVe's own weighted squared error, for each entry of the table."""
    untrained: float | None = None
    """What the objective, or without one the loss, is before any training."""
    model_file: Path | None = None
    """A fastText model's .bin, in the corpus's scratch folder."""
    subwords: Subwords | None = None
    """The vectors of Subword SVD's parts of words."""


Engine = Callable[[Run, A], Iterator[Snapshot]]


@dataclass(frozen=True, kw_only=True)
class Algorithm(Entry[A], Generic[A]):
    engines: Mapping[str, Engine[A]]
    """The implementations; the first that can do what is asked is the default."""
    pausable: tuple[str, ...] = ()
    """The engines that can take snapshots."""
    preferred: Mapping[str, str] = field(default_factory=dict)
    """The default engine of a preset that has its own."""
    token_seconds: Callable[[int], float] = lambda window: 0
    """Estimates one core's time for a token in one epoch, at 100 dimensions and 5 negatives."""
    counts_pairs: bool = False
    """Whether it builds the co-occurrence table first."""
    has_loss: bool = True
    """Whether some text is held out to measure a loss on."""


QUICK: dict[str, Any] = {"dim": 50, "epochs": 5, "rate": 0.1, "shuffle": True}
SMALL_CORPUS: dict[str, Any] = {"dim": 200, "epochs": 20, "min_count": 3, "shuffle": True}
VULIC: dict[str, Any] = {"dim": 300, "window": 5, "epochs": 15}
