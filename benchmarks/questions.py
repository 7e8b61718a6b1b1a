"""Which words to ask a speaker: P@1 on the test lexicon after 200 answers, chosen in three ways."""

from collections.abc import Iterator

import numpy as np

import isocore
from benchmarks.data import Data
from benchmarks.dictionary import PAIRS
from benchmarks.figure import Figure
from isocore import Lexicon, Space
from isocore.drafting.drafter import Drafter
from isocore.drafting.materials import Materials
from isocore.drafting.questions import by_coverage

SEED_WORDS, ANSWERS, REPEATS = 300, 200, 3
TARGETS = "small/novels-250k.es", "small/office-help.eu", "vectors/ja"


def simulated(source: Space, target: Space, speaker: Lexicon, test: Lexicon, seed: int) -> dict[str, float]:
    """The training lexicon plays the speaker, so only its words can be asked."""
    rows = [source.find(word) for word, _ in speaker.pairs]
    known = np.setdiff1d([row for row in rows if row is not None], test.resolve(source, target).known_sources)
    start, pool = np.split(np.random.default_rng(seed).permutation(known), [SEED_WORDS])

    def drafter(asked: np.ndarray) -> Drafter:
        words = {*start.tolist(), *asked.tolist()}
        train = Lexicon(tuple(pair for pair, row in zip(speaker.pairs, rows, strict=True) if row in words))
        return Drafter(Materials(source=source, target=target, train=train, test=test, seed=seed))

    def precision(own: Drafter) -> float:
        answers = own.materials.tested.pairs
        words = own.labelled(own.candidates, np.unique(answers.source), answers, own.materials.seeds.pairs)
        return float(own.ranker.hits(words).mean())

    first = drafter(pool[:0])
    covering = by_coverage(first.languages.source.space, start, first.shortlist(np.sort(pool))[0], ANSWERS)
    choices = {"by frequency": np.sort(pool)[:ANSWERS], "at random": pool[:ANSWERS], "by coverage": covering}
    return {"not at all": precision(first)} | {name: precision(drafter(asked)) for name, asked in choices.items()}


def run(data: Data) -> Iterator[Figure]:
    files, runs = {name: own for name, own, *_ in PAIRS}, []
    for name in TARGETS:
        speaker, test = (isocore.read_lexicon(data.folder / "lexicons" / file) for file in files[name])
        runs += [simulated(data.given("vectors/en"), data.given(name), speaker, test, seed) for seed in range(REPEATS)]
    for way in runs[0]:
        yield Figure(f"asking {way}: mean P@1 of {len(runs)} runs", float(np.mean([own[way] for own in runs])))
