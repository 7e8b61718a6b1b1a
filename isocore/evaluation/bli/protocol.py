"""Splitting lexicons into the seed pairs that a map is fitted on and the test pairs that it is scored on."""

from dataclasses import dataclass, replace

import numpy as np

from isocore.core.display.plurals import counted
from isocore.core.errors import InputError
from isocore.core.lexicon import Lexicon, Pairs, Resolved
from isocore.core.space import Space

CROSS_VALIDATE_BELOW = 1_000
"""With fewer usable source words, one held-out fifth would be too small to trust."""
FOLDS = 5

_NO_PAIRS = Pairs.of([])


@dataclass(frozen=True, eq=False)
class Fold:
    train: Pairs
    test: Pairs
    any_case: bool = False
    """Whether a test word's translation is right in any letter case."""


@dataclass(frozen=True, eq=False)
class Protocol:
    """The seeds of the map to keep, and the folds to score. A lone fold is scored with that same map."""

    seeds: Pairs
    folds: tuple[Fold, ...]
    coverage: float | None
    overlap: int | None
    """How many source words of the test set were also among the seeds."""
    dropped: dict[str, dict[str, int]]
    notes: tuple[str, ...]

    @property
    def cross_validated(self) -> bool:
        return len(self.folds) > 1

    @property
    def test_pairs(self) -> Pairs:
        return sum((fold.test for fold in self.folds), _NO_PAIRS)

    @property
    def known_pairs(self) -> Pairs:
        """The seeds, then the test pairs that are not among them."""
        return self.seeds + self.test_pairs[~self.test_pairs.among(self.seeds)]

    def with_seeds(self, seeds: Pairs) -> "Protocol":
        """Return the same test words in one fold, for a method that brings its own seeds, or needs none."""
        test = self.test_pairs
        seeds = seeds.without_sources(test.source)
        return replace(
            self, seeds=seeds, folds=tuple(Fold(seeds, test, fold.any_case) for fold in self.folds[:1]), notes=()
        )

    def limited(self, count: int) -> "Protocol":
        """Return the same test, with at most ``count`` seed pairs."""
        folds = tuple(replace(fold, train=fold.train.first(count)) for fold in self.folds)
        return replace(self, seeds=self.seeds.first(count), folds=folds)


def split_by_source_word(pairs: Pairs, seed: int, *, any_case: bool = False) -> tuple[Fold, ...]:
    """Hold out a fifth of the source words with all their translations; if they are few, each fifth in turn."""
    folds = every_fifth(pairs, seed, any_case=any_case)
    return folds if len(np.unique(pairs.source)) < CROSS_VALIDATE_BELOW else folds[:1]


def every_fifth(pairs: Pairs, seed: int, *, any_case: bool = False) -> tuple[Fold, ...]:
    """Hold out each fifth of the source words in turn, with all their translations."""
    words = np.random.default_rng(seed).permutation(np.unique(pairs.source))
    parts = np.array_split(words, min(FOLDS, len(words)))
    return tuple(Fold(pairs.without_sources(part), pairs[np.isin(pairs.source, part)], any_case) for part in parts)


def from_one_lexicon(source: Space, target: Space, lexicon: Lexicon, seed: int) -> Protocol:
    resolved = usable(lexicon, source, target)
    words = len(np.unique(resolved.pairs.source))
    if words < 2:
        raise InputError(f"{lexicon.name}: one usable source word cannot be split into seeds and a test.")
    folds = split_by_source_word(resolved.pairs, seed, any_case=resolved.any_case)
    dropped = {"lexicon": resolved.dropped}
    if len(folds) == 1:
        return Protocol(folds[0].train, folds, resolved.coverage, 0, dropped, ())
    note = f"With {words} usable source words, the scores are cross-validated and the map is fitted on all."
    return Protocol(resolved.pairs, folds, resolved.coverage, 0, dropped, (note,))


def from_train_and_test(
    source: Space, target: Space, train: Lexicon | None, test: Lexicon | None, *, keep_leakage: bool = False
) -> Protocol:
    resolved = {
        role: usable(lexicon, source, target)
        for role, lexicon in (("train", train), ("test", test))
        if lexicon is not None
    }
    dropped = {role: lexicon.dropped for role, lexicon in resolved.items()}
    seeds = resolved["train"].pairs if "train" in resolved else _NO_PAIRS
    if "test" not in resolved:
        return Protocol(seeds, (), None, None, dropped, ("Nothing was scored: there is no test lexicon.",))
    held_out = resolved["test"]
    overlap = len(np.intersect1d(seeds.source, held_out.known_sources))
    notes: tuple[str, ...] = ()
    if overlap:
        fate = "They were kept, which flatters the scores" if keep_leakage else "They were removed from the seeds"
        notes = (f"Test words that are also seeds: {overlap:,}. {fate}.",)
    if overlap and not keep_leakage:
        seeds = seeds.without_sources(held_out.known_sources)
        if not seeds:
            raise InputError(
                "Every seed is also a test word, so no seeds are left. "
                "Give the pairs as `lexicon` alone to have them split, or allow this with `keep_leakage=True`."
            )
    return Protocol(
        seeds, (Fold(seeds, held_out.pairs, held_out.any_case),), held_out.coverage, overlap, dropped, notes
    )


def usable(lexicon: Lexicon, source: Space, target: Space) -> Resolved:
    """Resolve a lexicon, refusing one of which nothing can be used."""
    resolved = lexicon.resolve(source, target)
    if not resolved.pairs:
        swapped = len(lexicon.swapped().resolve(source, target).pairs)
        hint = (
            f" Its columns may be swapped: the other way round, {counted(swapped, 'pair')} would fit."
            if swapped
            else ""
        )
        raise InputError(f"{lexicon.name}: no pair has its words in both {source.name} and {target.name}.{hint}")
    return resolved
