"""How often ``changes`` calls a word changed where none has, and how many swapped words it finds."""

from collections.abc import Iterator
from itertools import chain, product

import numpy as np

import isocore
from benchmarks.data import GIVEN_ALGORITHMS, Data
from benchmarks.figure import Figure
from isocore import Space
from isocore.studies.engine.runs import SpaceSpec, Training, run_for
from isocore.training import ALGORITHMS, Half

# The test's constants were chosen on English, German and Spanish, so the trained spaces here are Hungarian.
_CORPUS = "corpora/novels.hu.txt.xz"
_TOKENS = {"default": 2_000_000, "quick": 2_000_000, "small": 500_000, "vulic": 300_000, "hartmann": 1_000_000}
_UNEQUAL_TOKENS = 500_000, 3_000_000
_NOISY_WORDS, _NOISE_DIMENSIONS, _NOISE_LEVELS = 4_000, (20, 50, 100, 300), (0.1, 0.3, 0.6)
_SWAPPED, _SWAPPED_AMONG = 20, 10_000

Case = tuple[str, Space, Space, tuple[Space, Space] | None]
"""A name, two spaces between which nothing changed, and a control if there is one."""


def sample(data: Data, algorithm: str, preset: str, half: Half, tokens: int) -> Space:
    side = SpaceSpec(corpus=_CORPUS, half=half)
    training = Training(algorithm=algorithm, preset=preset, settings={"tokenizer": "as-is"})
    label = f"{algorithm}-{preset}-{half}-{tokens}"
    return data.trained(run_for(label, side, training, data.inputs, "ab".index(half), size=tokens))


def halves(data: Data) -> Iterator[Case]:
    for preset, tokens in _TOKENS.items():
        for algorithm in (name for name, entry in ALGORITHMS.items() if preset in entry.preset_names):
            source, target = sample(data, algorithm, preset, "a", tokens), sample(data, algorithm, preset, "b", tokens)
            yield f"{algorithm}, {preset}", source, target, None


def unequal_sizes(data: Data) -> Iterator[Case]:
    few, many = _UNEQUAL_TOKENS
    for algorithm in ("sgns", "cbow", "ppmi-svd"):
        small = sample(data, algorithm, "default", "a", few)
        control = sample(data, algorithm, "default", "a", many), sample(data, algorithm, "default", "b", many)
        yield f"{algorithm}, 500k against 3M", small, control[1], None
        yield f"{algorithm}, 500k against 3M, with a control of 3M", small, control[1], control


def noisy_copies(data: Data) -> Iterator[Case]:
    japanese, random = data.given("vectors/ja").head(_NOISY_WORDS), np.random.default_rng(0)
    for dimension, level in product(_NOISE_DIMENSIONS, _NOISE_LEVELS):
        rows = japanese.vectors[:, :dimension]
        source, target = (
            Space(japanese.words, rows + level * rows.std() * random.standard_normal(rows.shape)) for _ in "ab"
        )
        yield f"noise of {level} in {dimension} dimensions", source, target, None


def given_halves(data: Data) -> Iterator[Case]:
    for algorithm in GIVEN_ALGORITHMS:
        source, target = (data.given(f"algorithms/{algorithm}.{half}") for half in "ab")
        yield f"{algorithm} on 5.8M tokens of English", source, target, None


def with_swapped_words(case: Case, shared: list[str]) -> tuple[int, int]:
    """Swap the vectors of some frequent shared words in the target. Count those that are flagged, and other words."""
    _, source, target, control = case
    frequent = sorted(shared, key=target.row_of)[:_SWAPPED_AMONG]
    words = set(np.random.default_rng(1).choice(frequent, _SWAPPED, replace=False).tolist())
    rows, vectors = np.random.default_rng(1).permutation(sorted(map(target.row_of, words))), target.vectors.copy()
    vectors[rows] = vectors[rows[::-1]]
    changed = set(isocore.changes(source, Space(target.words, vectors), control=control).changed)
    return len(changed & words), len(changed - words)


def run(data: Data) -> Iterator[Figure]:
    flagging, false_shares = [], []
    for case in chain(halves(data), unequal_sizes(data), noisy_copies(data)):
        name, source, target, control = case
        still = isocore.changes(source, target, control=control)
        found, false = with_swapped_words(case, still.words)
        flagging.append(bool(still.changed))
        false_shares.append(false / max(found + false, 1))
        outcome = "only ranked" if still.obstacle else f"{found} swapped found, {false} false"
        yield Figure(f"{name} ({outcome})", len(still.changed))
    yield Figure(f"share of these {len(flagging)} pairs that flag any word", float(np.mean(flagging)), at_most=0.1)
    yield Figure("with swapped words, mean share of false ones", float(np.mean(false_shares)), at_most=0.05)
    for case in given_halves(data):
        still = isocore.changes(*case[1:3])
        yield Figure(f"{case[0]}: words flagged", len(still.changed), at_most=0)
        yield Figure(f"  of {_SWAPPED} swapped words", with_swapped_words(case, still.words)[0], at_least=16)
