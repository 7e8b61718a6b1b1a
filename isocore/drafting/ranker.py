"""One log-linear ranking of the candidates, and the probabilities that follow from it."""

import json
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from isocore.core.arrays import Matrix, Rows, Values
from isocore.core.kernel.similarity import best_columns, picked
from isocore.drafting.candidates import Candidates
from isocore.drafting.evidence.frequency import log_rank
from isocore.drafting.held_out import Labelled
from isocore.drafting.softmax import RULED_OUT, fit_softmax, softmax
from isocore.io.assets import ASSETS

PRIOR_FILE = ASSETS / "draft-prior.json"
KEPT = 5
"""Candidates for each word in a draft."""
_LEADERS = 10
_MAP_ALONE = "cosine"
_SHARES_OF_THE_MAP = 0, 0.25, 0.5, 0.75, 1
_ENOUGH_TO_COMPARE, _CLEAR_GAIN = 30, 0.03
_SURE, _AS_IF_SEEN, _UNTESTED_BOLDNESS = 0.7, 3, 0.7
_TYPICAL = 8  # of a first candidate's support, and of a word's log rank


@dataclass(frozen=True, eq=False)
class Shortlist:
    """The best candidates of some source words, the best first."""

    queries: Rows
    rows: Rows
    probabilities: Matrix
    """Each one's chance to be the best right one. What is left of 1 is the chance that none is right."""
    support: Matrix
    """Words × candidates × kinds of evidence: what each kind adds to the log odds against an average candidate."""


@dataclass(frozen=True, eq=False)
class Leaders:
    """What a refit starts from: more of the best candidates, and what their probabilities need of the others."""

    queries: Rows
    rows: Rows
    usual: Matrix
    """Words × kinds of evidence: the support for an average candidate."""
    others: Values
    """The logarithm of the others' summed odds."""

    def of(self, queries: Rows) -> "Leaders":
        """A word that is listed twice has its first entry."""
        listed, first = np.unique(self.queries, return_index=True)
        places = first[np.searchsorted(listed, queries)]
        return Leaders(queries, self.rows[places], self.usual[places], self.others[places])


@dataclass(frozen=True, eq=False)
class Ranker:
    weights: dict[str, float]
    """By feature."""
    calibration: list[float]
    boldness: float = 1
    """The share that is kept of what a probability has above one half."""

    def fitted(self, held: Labelled | None) -> "Ranker":
        """Return what this ranker becomes when it has seen held-out words."""
        return self.weighed(held)._calibrated(held[held.representative & held.new]) if held else self

    def without(self, kind: str, held: Labelled | None) -> "Ranker":
        """Return the weights that it would get without one kind of evidence."""
        return self.weighed(held.without_kind(kind)) if held else self

    def scores(self, candidates: Candidates) -> Matrix:
        return np.where(candidates.nominated, candidates.features @ self._vector(candidates), RULED_OUT)

    def hits(self, words: Labelled) -> NDArray[np.bool_]:
        """Say of each word whether its first candidate is right."""
        return words.right[np.arange(len(words)), self.scores(words.candidates).argmax(axis=1)]

    def leaders(self, candidates: Candidates) -> Leaders:
        scores = self.scores(candidates)
        best = best_columns(scores, _LEADERS)
        np.put_along_axis(scores, best, RULED_OUT, axis=1)
        return Leaders(candidates.queries, picked(candidates.rows, best), self._usual(candidates), softmax(scores)[1])

    def shortlist(self, candidates: Candidates, leaders: Leaders | None = None) -> Shortlist:
        """With ``leaders``, the candidates are those and a few new ones, and the others count as they did."""
        best, support, options, allowed = self._options(candidates, leaders)
        chances = softmax(np.where(allowed, options @ np.array(self.calibration, np.float32), RULED_OUT))[0] * allowed
        chances -= (1 - self.boldness) * np.maximum(chances - 0.5, 0)
        rows = np.take_along_axis(candidates.rows, best, axis=1)
        return Shortlist(candidates.queries, rows, np.minimum.accumulate(chances[:, :-1], axis=1), support)

    def weighed(self, held: Labelled) -> "Ranker":
        """Fit the weights, and then move them towards the map alone until they clearly beat it, or do best.

        What helps words that share a seed's translation can harm the others, and the map alone must beat neither.
        """
        held, names = held[held.right.sum(axis=1) > 0], [name for _, name in held.candidates.names]
        own = held.candidates
        fitted = fit_softmax(own.features, own.nominated, held.right, self._vector(own).astype(float))
        rankers = [
            replace(self, weights=dict(zip(names, (fitted * kept).tolist(), strict=True)))
            for kept in (np.where(np.array(names) == _MAP_ALONE, 1, 1 - share) for share in _SHARES_OF_THE_MAP)
        ]
        groups = [group for group in (held.new, ~held.new) if group.sum() >= _ENOUGH_TO_COMPARE]
        if not groups or _MAP_ALONE not in names:
            return rankers[0]
        hits = [ranker.hits(held) for ranker in rankers]
        gains = [min(hit[group].mean() - hits[-1][group].mean() for group in groups) for hit in hits]
        return rankers[np.argmax(np.minimum(gains, _CLEAR_GAIN))]

    def _calibrated(self, held: Labelled) -> "Ranker":
        """Fit the probabilities, also to the words whose translation is no candidate, or not in the space at all.

        A word that shares a seed's translation is easier than most, and is left out.
        """
        best, _, options, allowed = self._options(held.candidates)
        outcome = np.c_[np.take_along_axis(held.right, best, axis=1), np.ones(len(held), bool)].argmax(axis=1)
        chosen = np.arange(allowed.shape[1]) == outcome[:, None]
        calibration = fit_softmax(options, allowed, chosen, np.array(self.calibration))
        return replace(self, calibration=calibration.tolist(), boldness=1)._tempered(held)

    def _tempered(self, held: Labelled) -> "Ranker":
        """Lower the high probabilities to what the surest held-out words bear out."""
        if len(held) < _ENOUGH_TO_COMPARE:
            return replace(self, boldness=_UNTESTED_BOLDNESS)
        chances = self.shortlist(held.candidates).probabilities[:, 0]
        sure = chances >= _SURE
        promised, kept = ((own[sure] - 0.5).sum() for own in (chances, self.hits(held)))
        boldness = (kept + _AS_IF_SEEN * _UNTESTED_BOLDNESS) / (promised + _AS_IF_SEEN)
        return replace(self, boldness=float(np.clip(boldness, 0.1, 1)))

    def _options(
        self, candidates: Candidates, leaders: Leaders | None = None
    ) -> tuple[Rows, Matrix, Matrix, NDArray[np.bool_]]:
        """Return the best candidates' places and support, and describe them and "none of these" to the calibration."""
        scores = self.scores(candidates)
        best, total = np.argsort(-scores, axis=1, kind="stable")[:, :KEPT], softmax(scores)[1]
        usual = leaders.usual if leaders else self._usual(candidates)
        total = np.logaddexp(total, leaders.others) if leaders else total
        support = candidates.features[np.arange(len(best))[:, None], best] @ self._by_kind(candidates) - usual[:, None]
        shares = np.maximum(np.take_along_axis(scores, best, axis=1) - total[:, None], -10)
        every, strength = np.ones(len(best), bool), support[:, 0].sum(axis=1) - _TYPICAL
        word = every, strength, np.maximum(strength, 0), np.exp(shares[:, 0]), log_rank(candidates.queries) - _TYPICAL
        options = np.zeros((len(best), best.shape[1] + 1, 2 + len(word)), np.float32)
        options[:, :-1, 0], options[:, 0, 1], options[:, -1, 2:] = shares, 1, np.transpose(word)
        return best, support, options, np.c_[np.take_along_axis(candidates.nominated, best, axis=1), every]

    def _usual(self, candidates: Candidates) -> Matrix:
        """Return what each kind of evidence says for a word's average candidate."""
        return candidates.features.mean(axis=1) @ self._by_kind(candidates)

    def _by_kind(self, candidates: Candidates) -> Matrix:
        """Return the weights, features × kinds of evidence."""
        belongs = np.array([kind for kind, _ in candidates.names])[:, None] == np.array(candidates.kinds)
        return self._vector(candidates)[:, None] * belongs

    def _vector(self, candidates: Candidates) -> Values:
        return np.array([self.weights.get(name, 0) for _, name in candidates.names], np.float32)


@cache
def prior() -> Ranker:
    """Return the ranker that has seen no seed of this pair. ``scripts/fit_draft_prior.py`` fits it on other pairs."""
    return Ranker(**json.loads(PRIOR_FILE.read_text(encoding="utf-8")))
