"""Forecasts from a part of each corpus, each with the score that the larger text or word list really got."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations
from pathlib import Path

import isocore
from benchmarks.corpora import Text, frequent_pairs
from isocore import Lexicon, Space
from isocore.evaluation.bli.fixed_words import FixedScore, FixedWords, MapRecipe
from isocore.evaluation.forecast import Forecast
from isocore.evaluation.text_samples import TextSamples
from isocore.io.temporary import scratch_folder
from isocore.text.sampling import first_tokens
from isocore.word_alignment.bitext import Bitext
from isocore.word_alignment.lexicon import surest_links

_HALVINGS, _OPENINGS, _SEED_HALVINGS = 9, 4, 4
_SHORT_LIST_WORDS, _SHORT_LIST_FROM = 700, 2_500
_LEAST_TOKENS = 25_000


@dataclass(frozen=True)
class Backtest:
    text: str
    case: str
    forecast: Forecast
    tokens: int
    doublings: tuple[int, int]
    """Of the text, and of the seed pairs."""
    truth: float


def backtests(text: Text, english: Space, english_bible: Path) -> list[Backtest]:
    with scratch_folder() as scratch:
        samples = TextSamples.read(text.path, scratch, "utf-8", "words", seed=0)
        sizes = [samples.corpus.tokens * share for share in (*samples.shares(_HALVINGS), 1)]
        spaces = _nested(samples, _HALVINGS)
        frequent = frequent_pairs(text, english)
        own = FixedWords.split(english, spaces[-1], frequent, seed=0)
        if len(text.lists) == 2:
            seeds, test = map(isocore.read_lexicon, text.lists)
            own = FixedWords(english, seeds, test)
        short = FixedWords.split(english, spaces[-1], _short_list(frequent, english), seed=0)
        found = [*_on_samples(str(text), "samples", own, spaces, sizes, _SEED_HALVINGS)]
        found += _on_samples(str(text), "short list", short, spaces, sizes, 0)
        if text.kind != "Testament":
            found += _on_openings(str(text), own, samples, spaces[-1])
        if text.path.parent == english_bible.parent:
            found += _on_links(str(text), english, samples, Bitext.read((english_bible, text.path)))
    return [backtest for backtest in found if backtest.tokens >= _LEAST_TOKENS]


def _nested(samples: TextSamples, halvings: int) -> list[Space]:
    return [samples.train(corpus).space for corpus in (*map(samples.sample, samples.shares(halvings)), samples.corpus)]


def _score(fixed: FixedWords, space: Space, seed_halvings: int = 0) -> list[FixedScore]:
    """Return the scores with all seed pairs, and before that with a half of them, a quarter and so on."""
    protocol = fixed.protocol(fixed.source, space)
    limited = [protocol and protocol.limited(len(protocol.seeds) >> times) for times in range(seed_halvings, -1, -1)]
    return [fixed.score(fixed.source, space, MapRecipe(), fewer, 0) for fewer in limited]


def _short_list(lexicon: Lexicon, english: Space) -> Lexicon:
    common = sorted({word for word, _ in lexicon.pairs}, key=english.row_of)[:_SHORT_LIST_FROM]
    chosen = set(random.Random(0).sample(common, min(len(common), _SHORT_LIST_WORDS)))
    return Lexicon(tuple(pair for pair in lexicon.pairs if pair[0] in chosen))


def _on_samples(
    text: str, case: str, fixed: FixedWords, spaces: list[Space], sizes: list[float], seed_halvings: int
) -> Iterator[Backtest]:
    """From each random sample to each larger one. With fewer seeds, also to the same sample and to all the seeds."""
    grid = [_score(fixed, space, seed_halvings) for space in spaces]
    for seen, later in [*combinations(range(len(grid)), 2), *zip(*[range(len(grid))] * 2, strict=True)]:
        for doubled in range(later == seen, min(seed_halvings, 2) + 1 if later - seen <= 3 else 1):
            column = seed_halvings - doubled
            forecast = Forecast.of([row[column] for row in grid[: seen + 1]], grid[seen][: column + 1])
            truth = grid[later][-1].precision.value
            yield Backtest(
                text, "more seeds" if doubled else case, forecast, round(sizes[seen]), (later - seen, doubled), truth
            )


def _on_openings(text: str, fixed: FixedWords, samples: TextSamples, whole: Space) -> Iterator[Backtest]:
    """From a text's opening to more of it, which brings other books and subjects."""
    corpus, truths = samples.corpus, [_score(fixed, whole)[0].precision.value]
    for times in range(1, _OPENINGS + 1):
        opening = corpus.rewritten(first_tokens(corpus.sentences(), corpus.tokens >> times), min_count=3)
        curve = [_score(fixed, space)[0] for space in _nested(replace(samples, corpus=opening), 2)]
        for doublings, truth in enumerate(truths, 1):
            yield Backtest(text, "openings", Forecast.of(curve), opening.tokens, (doublings, 0), truth)
        truths.insert(0, curve[-1].precision.value)


def _on_links(text: str, english: Space, samples: TextSamples, bible: Bitext) -> Iterator[Backtest]:
    """From some of a Bible's verses, with their own word links as the lexicon, to more verses."""
    order = random.Random(0).sample(range(len(bible.source.passages)), len(bible.source.passages))
    parts = [bible.take(order[: len(order) >> times]) for times in range(4)]
    corpora = [samples.corpus.rewritten(part.target.sentences(), min_count=3) for part in parts]
    spaces = [samples.train(corpus).space for corpus in corpora]
    for times in (times for times in (1, 2, 3) if corpora[times].tokens >= _LEAST_TOKENS):
        fixed = FixedWords.split(english, spaces[times], surest_links(parts[times], text), seed=0)
        smaller = _nested(replace(samples, corpus=corpora[times]), 2)
        forecast = Forecast.of([_score(fixed, space)[0] for space in smaller], on_links=True)
        for doublings in range(1, times + 1):
            truth = _score(fixed, spaces[times - doublings])[0].precision.value
            yield Backtest(text, "word links", forecast, corpora[times].tokens, (doublings, 0), truth)
