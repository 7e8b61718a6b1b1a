"""The cell that scores two languages under each condition of the topic study, and the gap between them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from isocore.alignment import METHODS, fit_alignment
from isocore.core.arrays import Matrix, Rows, Values, concatenated
from isocore.core.kernel.similarity import Retrieval
from isocore.core.lexicon import Lexicon, Pairs
from isocore.core.space import Space
from isocore.evaluation.bli.protocol import Fold
from isocore.evaluation.bli.ranking import Policy, Ranking, rank
from isocore.evaluation.bli.scores import FIXED_TEST, PLAIN, THIN_BIN, by_word
from isocore.studies.engine.lexicon_fit import check_fit
from isocore.studies.engine.runs import StudyRun
from isocore.studies.engine.study import CellFolders, Row
from isocore.studies.vulic.published import CONDITIONS
from isocore.studies.vulic.topic_samples import Lemmatizer

VARIANTS = {"_per_pair": ("mrr_per_pair", PLAIN), "_fixed_test": ("mrr", FIXED_TEST), "": ("mrr", PLAIN)}
"""The ways in which MRR and its gaps are taken, by the ending of their names in the table. The first is the paper's."""

_RESAMPLES = 2_000


@dataclass(frozen=True)
class LanguageRuns:
    """One language's lexicons, and its runs under each condition."""

    name: str
    train: Lexicon
    test: Lexicon
    lemmatizer: Lemmatizer
    runs: tuple[tuple[StudyRun, ...], ...]
    """For each of ``CONDITIONS``, a run for each seed."""


@dataclass(frozen=True)
class LanguagePair:
    """Two target languages whose scores from one source are compared."""

    title: str
    source: StudyRun
    languages: tuple[LanguageRuns, LanguageRuns]
    method: str
    settings: dict[str, Any]
    seed_pairs: int
    retrieval: Retrieval
    max_words: int


def score_languages(folders: CellFolders, pair: LanguagePair) -> list[Row]:
    source = pair.source.final(folders).head(pair.max_words)
    for language in pair.languages:
        largest = language.runs[0][0].final(folders).head(pair.max_words)
        for lexicon in (language.train, language.test):
            check_fit(lexicon, source, largest)
    # Both languages' test words leave both languages' seeds, which keeps the seeds alike.
    tested = np.concatenate([language.test.resolve(source, source).known_sources for language in pair.languages])

    def entries(language: LanguageRuns) -> Iterator[tuple[Space, Fold]]:
        """Yield each run's space, with its seeds and test."""
        lemmatized = [
            language.lemmatizer.lemmatized(lexicon, folders.cache) for lexicon in (language.train, language.test)
        ]
        for condition, runs in zip(CONDITIONS, language.runs, strict=True):
            for space in (run.final(folders).head(pair.max_words) for run in runs):
                lexicons = lemmatized if condition == CONDITIONS[-1] else (language.train, language.test)
                train, test = (lexicon.resolve(source, space) for lexicon in lexicons)
                yield space, Fold(train.pairs.without_sources(tested), test.pairs, test.any_case)

    count = min(pair.seed_pairs, *(len(fold.train) for language in pair.languages for _, fold in entries(language)))
    tests = [np.unique(next(entries(language))[1].test.source) for language in pair.languages]
    rankings = [
        _ranking(source, space, replace(fold, train=fold.train.first(count)), words, pair)
        for language, words in zip(pair.languages, tests, strict=True)
        for space, fold in entries(language)
    ]
    about = {"comparison": pair.title, "method": pair.method, "seed_pairs": count}
    return [about | row for ending in VARIANTS for row in _rows(folders, pair, ending, rankings, np.union1d(*tests))]


def resampled_means(totals: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Return the runs' mean ``Σ totals / Σ counts`` by language and condition: first as measured, then resampled.

    Both arrays are languages × conditions × runs × words. A draw resamples the words and the runs. It takes the same
    words for all, so a difference between two means is paired where it can be.
    """
    random, (*_, runs, words) = np.random.default_rng(0), totals.shape

    def means(run_weights: Matrix, word_weights: Values) -> Matrix:
        return np.mean(run_weights * (totals @ word_weights) / np.maximum(counts @ word_weights, 1), axis=2)

    def draw(count: int, *shape: int) -> np.ndarray:
        return random.multinomial(count, np.ones(count) / count, shape or None) if count else np.zeros(0)

    measured = means(np.ones(totals.shape[:3]), np.ones(words))
    return np.stack([measured, *(means(draw(runs, *totals.shape[:2]), draw(words)) for _ in range(_RESAMPLES))])


def _ranking(source: Space, target: Space, fold: Fold, words: Rows, pair: LanguagePair) -> Ranking:
    """Rank the test ``words`` of the language's full space, of which this one may lack some."""
    test = fold.test[np.isin(fold.test.source, words)]
    if not (fold.train and test):
        return Ranking.of_missing(Pairs(words, words))
    settings, absent = METHODS[pair.method].configure(None, pair.settings), np.setdiff1d(words, test.source)
    alignment = fit_alignment(source, target, fold.train, pair.method, settings)
    found = rank(alignment, source, target, test, Policy(retrieval=pair.retrieval), any_case=fold.any_case)
    return concatenated([found, Ranking.of_missing(Pairs(absent, absent))])


def _rows(folders: CellFolders, pair: LanguagePair, ending: str, rankings: list[Ranking], words: Rows) -> Iterator[Row]:
    key, policy = VARIANTS[ending]
    terms = np.zeros((2, len(rankings), len(words)))
    for place, ranking in enumerate(rankings):
        terms[:, place, np.isin(words, ranking.counted(policy).source)] = by_word(ranking, policy)[key]
    totals, counts = terms.reshape(2, 2, len(CONDITIONS), len(pair.languages[0].runs[0]), len(words))
    draws, counted = resampled_means(totals, counts), np.count_nonzero(counts, axis=3).min(axis=2)
    gaps = draws[:, 0] - draws[:, 1]
    for place, condition in enumerate(CONDITIONS):
        for side, language in enumerate(pair.languages):
            item = language.runs[place][0].items(folders)[-1]
            about = {"condition": condition, "language": language.name, "tokens": item.details["corpus_tokens"]}
            about["lemmatizer"] = language.lemmatizer.name if condition == CONDITIONS[-1] else None
            yield about | _estimate(f"mrr{ending}", draws[:, side, place], counted[side, place])
        yield {"condition": condition} | _estimate(f"gap{ending}", gaps[:, place], counted[:, place].min())
        if place:
            change, least = gaps[:, place] - gaps[:, 0], counted[:, [0, place]].min()
            yield {"condition": condition} | _estimate(f"gap_change{ending}", change, least)


def _estimate(measure: str, draws: Values, count: int) -> Row:
    found = [float(draws[0]), *np.quantile(draws[1:], [0.025, 0.975]).tolist()] if count >= THIN_BIN else [None] * 3
    return {"measure": measure, **dict(zip(("value", "low", "high"), found, strict=True)), "count": int(count)}
