"""How well each source word carries over into the target, on maps that were fitted without it."""

from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

import numpy as np

from isocore.alignment import METHODS
from isocore.alignment.supervised.procrustes import procrustes
from isocore.atlas.topics import MOST_WORDS, directions
from isocore.core.arrays import Matrix, Rows, Values
from isocore.core.kernel.matching import match_uncompiled
from isocore.core.kernel.similarity import nearest, nearest_within
from isocore.core.kernel.svd import nearest_rotation
from isocore.core.progress import Progress, part
from isocore.evaluation.bli.experiment import Experiment
from isocore.evaluation.bli.protocol import FOLDS, Protocol, every_fifth
from isocore.evaluation.bli.ranking import Policy, Ranking
from isocore.evaluation.bli.result import AlignResult
from isocore.evaluation.bli.scores import Estimate, mean_share

Basis: TypeAlias = Literal["translations", "neighbours"]
MEANINGS: dict[Basis, str] = {
    "translations": "the share of words whose first candidate is a listed translation, when left out of the fit",
    "neighbours": "the share of a word's ten neighbours that stay so in translation, when it is left out of the fit",
}
NEIGHBOURS = 10

_MATCHED_WORDS = 4_000
_LEAST_LEAD = 0.05


@dataclass(frozen=True, eq=False)
class Agreement:
    """A value from 0 to 1 for each tested source word, and the same when the spaces have nothing in common."""

    by: Basis
    rows: Rows
    values: Values
    chance: Values
    ranking: Ranking | None = None
    """By translations, each tested word's best one."""

    @property
    def dependence(self) -> int:
        """How many words count as one observation. Neighbours share neighbours, so their values go together."""
        return 1 if self.by == "translations" else 4

    @property
    def is_near_chance(self) -> bool:
        return bool(self.values.mean() < self.chance.mean() + _LEAST_LEAD)

    def estimate(self, places: Rows) -> Estimate:
        """Return the mean over some of the tested words, with its 95% interval."""
        share, widening = mean_share(self.values[places]), self.dependence**0.5
        low, high = (share.value + widening * (end - share.value) for end in (share.low, share.high))
        return Estimate(share.value, max(low, 0), min(high, 1))


def testable_words(result: AlignResult) -> int:
    """Count the source words whose agreement can be measured by translations."""
    protocol, seeded = result.protocol, METHODS[result.alignment.method].needs == "seed pairs"
    pairs = protocol.known_pairs if seeded else protocol.test_pairs
    return len(np.unique(pairs.source[pairs.source < MOST_WORDS]))


def by_translations(result: AlignResult, progress: Progress) -> Agreement:
    """Give each word of the lexicon 1 if its first candidate is right, and else 0."""
    method = METHODS[result.alignment.method]
    seeded = method.needs == "seed pairs"
    experiment = Experiment(
        result.source,
        result.target,
        leaving_out_each_word(result.protocol, result.settings["seed"]) if seeded else result.protocol,
        result.alignment.method,
        method.configure(None, result.alignment.settings),
        Policy(retrieval=result.settings["retrieval"]),
        result.settings["seed"],
    )
    ranking = experiment.ranking(part(progress, 0, 0.8)) if seeded or not result.ranking else result.ranking
    best, chance = (ranked.take(ranked.source < MOST_WORDS).best() for ranked in (ranking, experiment.chance()))
    return Agreement("translations", best.source, (best.rank == 1) * 1.0, (chance.rank == 1) * 1.0, best)


def leaving_out_each_word(protocol: Protocol, seed: int) -> Protocol:
    """Test each fifth of all known words on a map from the other pairs, but from no more than the protocol's seeds."""
    any_case = any(fold.any_case for fold in protocol.folds)
    folds = every_fifth(protocol.known_pairs, seed, any_case=any_case)
    return replace(protocol, folds=folds).limited(len(protocol.seeds))


def by_neighbours(result: AlignResult, progress: Progress) -> Agreement:
    """Give word ``w`` the value ``|t(N(w)) ∩ N(t(w))| / 10``, with ``N`` the ten neighbours and ``t`` the translation.

    Chance is the same after a random rotation, since dealing the vectors out anew would change no neighbourhood.
    """
    source, target = result.translator.source[:MOST_WORDS], result.translator.target[:MOST_WORDS]
    progress(0, "Finding neighbours")
    near = [nearest_within(directions(space), NEIGHBOURS).rows for space in (result.source, result.target)]
    random = np.random.default_rng(result.settings["seed"])
    turned = source @ nearest_rotation(random.standard_normal((source.shape[1],) * 2, dtype=np.float32))
    shares: list[Values] = []
    for vectors in (source, turned):
        progress(0.5 + len(shares) / 4, "Translating each word on a map that did not see it")
        translation = _unseen_translations(vectors, target)
        kept = translation[near[0]][:, None, :] == near[1][translation][:, :, None]
        shares.append(kept.any(axis=2).sum(axis=1) / near[0].shape[1])
    return Agreement("neighbours", np.arange(len(source)), values=shares[0], chance=shares[1])


def _unseen_translations(source: Matrix, target: Matrix) -> Rows:
    """Translate each fifth of the words by a rotation that is fitted on the mutual matches of the other words."""
    matched = match_uncompiled(source[:_MATCHED_WORDS], target[:_MATCHED_WORDS]).mutual()
    carried = np.empty_like(source)
    for fifth in range(FOLDS):
        rotation = procrustes(source, target, matched[matched.source % FOLDS != fifth])
        carried[fifth::FOLDS] = source[fifth::FOLDS] @ rotation
    return nearest(carried, target, 1).rows[:, 0]
