"""What the specs of all studies have in common, and the kinds of value in them."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from isocore.core.display.numbers import parse_count
from isocore.core.limits import DEFAULT_MAX_WORDS, MAX_WORDS
from isocore.core.normalize import Normalization
from isocore.core.settings import Settings

FORMAT = 1
FIXED_SEED = 1_000
"""A finished side is trained once, with a seed of its own, so that it is never the run it is compared with."""
Seed = Annotated[int, Field(ge=0, lt=FIXED_SEED)]
Count = Annotated[int, BeforeValidator(parse_count)]
Files = Annotated[list[str], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)]
Methods = Annotated[list[str], Field(min_length=1, description="Alignment methods.")]
Normalizations = Annotated[list[Normalization], Field(min_length=1, description="Preprocessing.")]
SeedCounts = Annotated[list[Count], Field(min_length=1, description="Sizes of the seed dictionary.")]


class Spec(Settings):
    format: Literal[1] = 1
    study: str
    title: str = ""
    encoding: str = Field("utf-8", description="The encoding of the text files.")
    columns: tuple[int | str, int | str] | None = Field(
        None, description="The source and target columns of the lexicons."
    )
    max_words: int = Field(DEFAULT_MAX_WORDS, ge=100, le=MAX_WORDS, description="Words of each space that are used.")
    corpus_tokens: dict[str, Count] = Field(
        {}, description="The size of each corpus, by its path. With it, a dry run needs none of the files."
    )
