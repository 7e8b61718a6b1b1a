"""Samples of two corpora that have the same documents, and as many tokens in each (Vulić et al., section 4.6)."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any, Literal

from filelock import FileLock

from isocore.core.errors import InputError
from isocore.core.lexicon import Lexicon
from isocore.core.spelling import fold
from isocore.io.atomic import read_json, write_json
from isocore.io.corpora import read_corpus
from isocore.io.files import File
from isocore.studies.engine.runs import Recipe
from isocore.text import lemmas
from isocore.text.sampling import within_budgets
from isocore.text.tokens import TokenizerName, tokenizer
from isocore.training.corpus import Corpus, orthography_in, prepare
from isocore.workspace import packing

LemmatizerName = Literal["conllu", "simplemma", "morfessor"]

_TRAINED_SHARE = 0.98
"""About a hundredth of a corpus is held out, so every sample is cut to this share to make them exactly equal."""


@dataclass(frozen=True)
class Text:
    corpus: File
    encoding: str
    tokenizer: TokenizerName
    letters: str

    def documents(self, *, annotated: bool = False) -> Iterator[tuple[str, list[list[str]]]]:
        """Yield each document's id and sentences. ``annotated`` takes CoNLL-U's lemmas."""
        split = tokenizer(self.tokenizer, orthography_in(self.corpus.path, self.encoding, self.tokenizer, self.letters))
        passages = read_corpus(self.corpus.path, encoding=self.encoding, lemmas=annotated)
        for name, parts in groupby(passages, lambda passage: _title(passage.document)):
            yield name, [sentence for passage in parts for sentence in split(passage.text)]

    def sentences(self) -> Iterator[list[str]]:
        return (sentence for _, sentences in self.documents() for sentence in sentences)

    def lengths(self) -> Counter[str]:
        lengths = Counter[str]()
        for name, sentences in self.documents():
            lengths[name] += sum(map(len, sentences))
        return +lengths


@dataclass(frozen=True)
class DocumentMatching:
    texts: tuple[Text, Text]
    titles: Lexicon | None
    """Which document of the first is which of the second. Without it, those with the same id."""

    def budgets(self, cache: Path) -> list[dict[str, int]]:
        """Return each side's matched documents, each with the tokens of the shorter of the two."""
        return _kept(self, cache, self._count)

    def _count(self) -> list[dict[str, int]]:
        left, right = (text.lengths() for text in self.texts)
        listed = self.titles.pairs if self.titles else zip(left, left, strict=True)
        budgets: list[dict[str, int]] = [{}, {}]
        for one, other in (map(_title, pair) for pair in listed):
            if one in left and other in right and one not in budgets[0] and other not in budgets[1]:
                budgets[0][one] = budgets[1][other] = min(left[one], right[other])
        if not budgets[0]:
            names = " and ".join(text.corpus.path.name for text in self.texts)
            examples = " and ".join(f'"{next(iter(side), "")}"' for side in (left, right))
            advice = "Check the order of the titles' columns" if self.titles else "Give a file of matching titles"
            raise InputError(f"No document of {names} is matched. Their first ids are {examples}. {advice}.")
        return budgets


@dataclass(frozen=True)
class Lemmatizer:
    name: LemmatizerName
    language: str
    text: Text
    lexicon: Lexicon
    """Its target words get a lemma too, even if the text lacks them."""

    def table(self, cache: Path) -> dict[str, str]:
        return _kept(self, cache, self._learn)

    def lemmatized(self, lexicon: Lexicon, cache: Path) -> Lexicon:
        table = self.table(cache)
        lemma = {fold(word): lemma for word, lemma in reversed(table.items())} | table
        pairs = ((source, lemma.get(target) or lemma.get(fold(target), target)) for source, target in lexicon.pairs)
        return Lexicon(tuple(pairs), lexicon.name)

    def _learn(self) -> dict[str, str]:
        if self.name == "conllu":
            return lemmas.by_example(self._annotations())
        vocabulary = dict.fromkeys(word for sentence in self.text.sentences() for word in sentence)
        spelled = set(map(fold, vocabulary))
        others = [target for _, target in self.lexicon.pairs if fold(target) not in spelled]
        if self.name == "simplemma":
            return lemmas.by_simplemma([*vocabulary, *others], self.language)
        return lemmas.by_morfessor(vocabulary, others)

    def _annotations(self) -> Iterator[tuple[str, str]]:
        for (_, plain), (_, annotated) in zip(self.text.documents(), self.text.documents(annotated=True), strict=True):
            for forms, base_forms in zip(plain, annotated, strict=True) if len(plain) == len(annotated) else ():
                if len(forms) == len(base_forms):  # else a lemma has a space in it, and the rest are out of step
                    yield from zip(forms, base_forms, strict=True)


@dataclass(frozen=True, kw_only=True)
class SampleRecipe(Recipe):
    """A run on one side's matched documents, or on a random sample as large."""

    matching: DocumentMatching
    side: int
    matched: bool
    lemmatizer: Lemmatizer | None = None

    def read(self, scratch: Path, cache: Path) -> Corpus:
        budgets, text = self.matching.budgets(cache)[self.side], self.matching.texts[self.side]
        annotated = self.lemmatizer is not None and self.lemmatizer.name == "conllu"
        documents = text.documents(annotated=annotated)
        sentences = within_budgets(documents, budgets, self.seed) if self.matched else text.sentences()
        if self.lemmatizer and not annotated:
            table = self.lemmatizer.table(cache)
            sentences = ([table[word] for word in sentence] for sentence in sentences)
        size, name = int(_TRAINED_SHARE * sum(budgets.values())), self.corpus.path.name
        least = self.settings["min_count"]
        return prepare(sentences, scratch, name=name, min_count=least, shuffle_seed=self.seed, size=size)


def _title(name: str) -> str:
    """Return a Wikipedia title with spaces, as a dump has it, and not with a link's underscores."""
    return name.replace("_", " ").strip()


def _kept(owner: object, cache: Path, compute: Callable[[], Any]) -> Any:
    """Compute what several cells need only once."""
    path = cache / f"{packing.key(owner)}.json"
    cache.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_suffix(".lock")):
        with suppress(FileNotFoundError, ValueError):
            return read_json(path)
        write_json(path, compute())
        return read_json(path)
