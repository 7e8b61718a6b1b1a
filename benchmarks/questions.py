"""Which words to ask a speaker: P@1 on the test lexicon after 200 answers, chosen in three ways."""

from collections.abc import Iterator

import numpy as np

import isocore
from benchmarks.data import Data
from benchmarks.dictionary import PAIRS
from benchmarks.figure import Figure
from isocore import Lexicon, Space
from isocore.core.lexicon import Pairs
from isocore.core.normalize import DEFAULT_NORMALIZATION
from isocore.drafting.drafter import Drafter
from isocore.drafting.languages import Languages
from isocore.drafting.questions import by_coverage
from isocore.drafting.supervision import Supervision

SEED_WORDS, ANSWERS, REPEATS = 300, 200, 3
TARGETS = "small/novels-250k.es", "small/office-help.eu", "vectors/ja"


def simulated(source: Space, target: Space, speaker: Lexicon, test: Lexicon, seed: int) -> dict[str, float]:
    """The training lexicon plays the speaker, so only its words can be asked."""
    rows = [source.find(word) for word, _ in speaker.pairs]
    known = np.setdiff1d([row for row in rows if row is not None], test.resolve(source, target).known_sources)
    start, pool = np.split(np.random.default_rng(seed).permutation(known), [SEED_WORDS])
    languages = Languages.of((source, target), None, DEFAULT_NORMALIZATION)

    def drafter(asked: np.ndarray) -> Drafter:
        words = {*start.tolist(), *asked.tolist()}
        train = Lexicon(tuple(pair for pair, row in zip(speaker.pairs, rows, strict=True) if row in words))
        return Drafter(Supervision(languages, train, test, seed=seed))

    def precision(fit: Drafter) -> float:
        answers = fit.supervision.tested.pairs
        words = fit.labelled(fit.fitted, np.unique(answers.source), answers, fit.supervision.seeds.pairs)
        return float(fit.ranker.hits(words).mean())

    first, common_first = drafter(pool[:0]), np.sort(pool)[:2_000]
    doubt = 1 - first.shortlist(first.fitted, common_first, first.ranker, Pairs.of([])).probabilities[:, 0]
    covering = common_first[by_coverage(languages.source, common_first, doubt, start, ANSWERS)]
    choices = {"by frequency": np.sort(pool)[:ANSWERS], "at random": pool[:ANSWERS], "by coverage": covering}
    return {"not at all": precision(first)} | {name: precision(drafter(asked)) for name, asked in choices.items()}


def run(data: Data) -> Iterator[Figure]:
    files, runs = {name: own for name, own, *_ in PAIRS}, []
    for name in TARGETS:
        speaker, test = (isocore.read_lexicon(data.folder / "lexicons" / file) for file in files[name])
        runs += [simulated(data.given("vectors/en"), data.given(name), speaker, test, seed) for seed in range(REPEATS)]
    for way in runs[0]:
        yield Figure(f"asking {way}: mean P@1 of {len(runs)} runs", float(np.mean([own[way] for own in runs])))
