"""The cell that scores two languages under each condition of the topic study, and the gap between them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from isocore.alignment import METHODS, fit_alignment
from isocore.core.arrays import Matrix, Values
from isocore.core.lexicon import Lexicon, Pairs
from isocore.core.similarity import Retrieval
from isocore.core.space import Space
from isocore.evaluation.induction import Translator
from isocore.evaluation.scores import THIN_BIN
from isocore.studies.matched import Lemmatizer
from isocore.studies.published import CONDITIONS
from isocore.studies.study import Row, Site
from isocore.studies.supply import Supply

_RESAMPLES = 2_000


@dataclass(frozen=True)
class Contender:
    name: str
    train: Lexicon
    test: Lexicon
    lemmatizer: Lemmatizer
    runs: tuple[tuple[Supply, ...], ...]
    """For each of ``CONDITIONS``, a run for each seed."""


@dataclass(frozen=True)
class Contest:
    title: str
    source: Supply
    contenders: tuple[Contender, Contender]
    method: str
    settings: dict[str, Any]
    seed_pairs: int
    retrieval: Retrieval
    max_words: int


def score_contest(site: Site, contest: Contest) -> list[Row]:
    source = contest.source.final(site).head(contest.max_words)
    # Both languages' test words leave both languages' seeds, which keeps the seeds alike.
    rows = (source.find(word) for own in contest.contenders for word, _ in own.test.pairs)
    tested = np.array([row for row in rows if row is not None], dtype=np.intp)

    def entries(own: Contender) -> Iterator[tuple[Space, Pairs, Pairs]]:
        """Yield each run's space, seeds and test."""
        lemmatized = [own.lemmatizer.lemmatized(lexicon, site.cache) for lexicon in (own.train, own.test)]
        for condition, runs in zip(CONDITIONS, own.runs, strict=True):
            for space in (run.final(site).head(contest.max_words) for run in runs):
                lexicons = lemmatized if condition == CONDITIONS[-1] else (own.train, own.test)
                train, test = (lexicon.resolve(source, space).pairs for lexicon in lexicons)
                yield space, train.without_sources(tested), test

    count = min(contest.seed_pairs, *(len(seeds) for own in contest.contenders for _, seeds, _ in entries(own)))
    tests = [np.unique(next(entries(own))[2].source) for own in contest.contenders]
    words = np.union1d(*tests)
    reciprocal = [
        [
            _reciprocal_ranks(source, space, seeds.first(count), test, contest)[words]
            for space, seeds, test in entries(own)
        ]
        for own in contest.contenders
    ]
    shape = 2, len(CONDITIONS), len(contest.contenders[0].runs[0]), len(words)
    draws = resampled_means(np.reshape(reciprocal, shape), np.array([np.isin(words, test) for test in tests]))
    about = {"comparison": contest.title, "method": contest.method, "seed_pairs": count}
    return [about | row for row in _rows(site, contest, draws, [len(test) for test in tests])]


def resampled_means(values: Matrix, counted: np.ndarray) -> Matrix:
    """Return means by language and condition: first as measured, then with the words and the runs resampled.

    ``values`` is languages × conditions × runs × words, and ``counted`` marks each language's test words.
    A draw takes the same words for all, so a difference between two means is paired where it can be.
    """
    random, (*_, runs, words) = np.random.default_rng(0), values.shape

    def means(run_weights: Matrix, word_weights: Values) -> Matrix:
        weights = counted * word_weights
        totals = np.einsum("lcr,lcr->lc", np.einsum("lcrw,lw->lcr", values, weights), run_weights) / runs
        return totals / np.maximum(weights.sum(axis=1, keepdims=True), 1)

    def draw(count: int, *shape: int) -> np.ndarray:
        return random.multinomial(count, np.ones(count) / count, shape or None) if count else np.zeros(0)

    measured = means(np.ones(values.shape[:3]), np.ones(words))
    return np.stack([measured, *(means(draw(runs, *values.shape[:2]), draw(words)) for _ in range(_RESAMPLES))])


def _reciprocal_ranks(source: Space, target: Space, seeds: Pairs, test: Pairs, contest: Contest) -> Values:
    """Return a value for each source row: 0 unless it is a test word with a translation in the space."""
    values = np.zeros(len(source))
    if seeds and test:
        settings = METHODS[contest.method].configure(None, contest.settings)
        alignment = fit_alignment(source, target, seeds, contest.method, settings)
        best = Translator.of(alignment, source, target, contest.retrieval).rank(test).best()
        values[best.source] = 1 / best.rank
    return values


def _rows(site: Site, contest: Contest, draws: Matrix, counts: list[int]) -> Iterator[Row]:
    gaps = draws[:, 0] - draws[:, 1]
    for place, condition in enumerate(CONDITIONS):
        for side, own in enumerate(contest.contenders):
            item = own.runs[place][0].items(site)[-1]
            about = {"condition": condition, "language": own.name, "tokens": item.details["corpus_tokens"]}
            about["lemmatizer"] = own.lemmatizer.name if condition == CONDITIONS[-1] else None
            yield about | _estimate("mrr", draws[:, side, place], counts[side])
        yield {"condition": condition} | _estimate("gap", gaps[:, place], min(counts))
        if place:
            yield {"condition": condition} | _estimate("gap_change", gaps[:, place] - gaps[:, 0], min(counts))


def _estimate(measure: str, draws: Values, count: int) -> Row:
    found = [float(draws[0]), *np.quantile(draws[1:], [0.025, 0.975]).tolist()] if count >= THIN_BIN else [None] * 3
    return {"measure": measure, **dict(zip(("value", "low", "high"), found, strict=True)), "count": count}
