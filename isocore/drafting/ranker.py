"""Ranking a word's candidates, and giving the best ones probabilities.

A candidate with the features ``f`` has the score ``s = w · f``, and the weights maximise ``Σ log Σ softmax(s)`` over
held-out words and their right candidates. A second softmax then chooses among the best five and "none of these":

    logit(candidate) = a log softmax(s) + b [it is the first],        logit(none) = c · g,

where ``g`` says how strong the first candidate is, and how common the word. Last, what a probability has above one half
is multiplied by the ``boldness`` that the surest held-out words bear out.
"""

import json
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from isocore.core.arrays import Matrix, Rows, Values
from isocore.core.kernel.similarity import picked
from isocore.drafting.candidates import Candidates
from isocore.drafting.evidence.frequency import log_rank
from isocore.drafting.held_out import Labelled
from isocore.drafting.softmax import RULED_OUT, fit_softmax, softmax
from isocore.io.assets import ASSETS

PRIOR_FILE = ASSETS / "draft-prior.json"
KEPT = 5
"""Candidates for each word in a draft."""
UNTESTED_BOLDNESS = 0.75
_MAP_ALONE = "map: cosine"
_SHARES_OF_THE_MAP = 0, 0.25, 0.5, 0.75, 1
_ENOUGH_TO_COMPARE, _CLEAR_GAIN = 30, 0.03
_OUTSIDE_THE_SPACES = 0.25  # the importance of a word whose translation is so rare that the vectors say nothing of it
_SURE, _AS_IF_SEEN = 0.7, 3
_TYPICAL = 8  # of a first candidate's support, and of a word's log rank
_TELLING = (
    "parallel: links",
    "parallel: any link",
    "parallel: share of the source",
    "parallel: share of the target",
    "parallel: like other links",
    "parallel: stems, in the source's",
    "parallel: target sense",
    "spelling: most letters",
    "spelling: length",
)
"""The first candidate's features that are part of ``g``, where there is parallel text."""


@dataclass(frozen=True, eq=False)
class Shortlist:
    """The best candidates of some source words, the best first."""

    words: Rows
    rows: Rows
    probabilities: Matrix
    """Each one's chance to be the best right one. What is left of 1 is the chance that none is right."""
    support: Matrix
    """Words × candidates × kinds of evidence: what each kind adds to the log odds against an average candidate."""

    def __getitem__(self, chosen: np.ndarray) -> "Shortlist":
        return Shortlist(self.words[chosen], self.rows[chosen], self.probabilities[chosen], self.support[chosen])


@dataclass(frozen=True, eq=False)
class _Options:
    """What the second softmax chooses among: words × (the best candidates and "none")."""

    places: Rows
    support: Matrix
    features: NDArray[np.float32]
    names: tuple[str, ...]
    allowed: NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Ranker:
    weights: dict[str, float]
    calibration: dict[str, float]
    boldness: float = 1

    def fitted(self, held: Labelled | None) -> "Ranker":
        """Return what this ranker becomes when it has seen held-out words."""
        return self.weighed(held).calibrated(held[held.representative & held.new]) if held else self

    def scores(self, candidates: Candidates) -> Matrix:
        return np.where(candidates.allowed, candidates.features @ _vector(self.weights, candidates.names), RULED_OUT)

    def hits(self, words: Labelled) -> NDArray[np.bool_]:
        """Say of each word whether its first candidate is right."""
        return words.right[np.arange(len(words)), self.scores(words.candidates).argmax(axis=1)]

    def shortlist(self, candidates: Candidates) -> Shortlist:
        options = self._options(candidates)
        logits = np.where(options.allowed, options.features @ _vector(self.calibration, options.names), RULED_OUT)
        chances = (softmax(logits)[0] * options.allowed)[:, :-1]
        chances -= (1 - self.boldness) * np.maximum(chances - 0.5, 0)
        rows = picked(candidates.rows, options.places)
        return Shortlist(candidates.words, rows, np.minimum.accumulate(chances, axis=1), options.support)

    def weighed(self, held: Labelled) -> "Ranker":
        """Fit the weights, and then move them towards the map alone until they clearly beat it, or do best.

        What helps words that share a seed's translation can harm the others, and the map alone must beat neither.
        """
        held, names = held[held.right.sum(axis=1) > 0], held.candidates.names
        start = _vector(self.weights, names).astype(float)
        importance = np.where(held.scored, 1, _OUTSIDE_THE_SPACES).astype(np.float32)
        fitted = fit_softmax(held.candidates.features, held.candidates.allowed, held.right, start, importance)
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

    def calibrated(self, held: Labelled) -> "Ranker":
        """Fit the probabilities, also to the words whose translation is no candidate, or in no vocabulary."""
        options = self._options(held.candidates)
        outcome = np.c_[picked(held.right, options.places), np.ones(len(held), bool)].argmax(axis=1)
        chosen = np.arange(options.allowed.shape[1]) == outcome[:, None]
        start = _vector(self.calibration, options.names).astype(float)
        fitted = fit_softmax(options.features, options.allowed, chosen, start, np.ones(len(held), np.float32)).tolist()
        return replace(self, calibration=dict(zip(options.names, fitted, strict=True)))._tempered(held)

    def _tempered(self, held: Labelled) -> "Ranker":
        if len(held) < _ENOUGH_TO_COMPARE:
            return replace(self, boldness=min(self.boldness, UNTESTED_BOLDNESS))
        chances = replace(self, boldness=1).shortlist(held.candidates).probabilities[:, 0]
        sure = chances >= _SURE
        promised, kept = ((shares[sure] - 0.5).sum() for shares in (chances, self.hits(held)))
        boldness = (kept + _AS_IF_SEEN * UNTESTED_BOLDNESS) / (promised + _AS_IF_SEEN)
        return replace(self, boldness=float(np.clip(boldness, 0.1, 1)))

    def _options(self, candidates: Candidates) -> _Options:
        scores, every = self.scores(candidates), np.ones(len(candidates), bool)
        places = np.argsort(-scores, axis=1, kind="stable")[:, :KEPT]
        best = candidates.features[np.arange(len(places))[:, None], places]
        shares = candidates.allowed / np.maximum(candidates.allowed.sum(axis=1, keepdims=True), 1).astype(np.float32)
        belongs = np.array(candidates.kinds)[:, None] == np.array(list(dict.fromkeys(candidates.kinds)))
        weights = _vector(self.weights, candidates.names)[:, None] * belongs
        support = (best - shares[:, None] @ candidates.features) @ weights

        log_shares = np.maximum(picked(scores, places) - softmax(scores)[1][:, None], -10)
        strength = support[:, 0].sum(axis=1) - _TYPICAL
        none = {
            "none": every,
            "strength": strength,
            "great strength": np.maximum(strength, 0),
            "first share": np.exp(log_shares[:, 0]),
            "rank": log_rank(candidates.words) - _TYPICAL,
        }
        if "parallel" in candidates.kinds:
            none |= {name: best[:, 0, candidates.names.index(name)] for name in _TELLING if name in candidates.names}
        features = np.zeros((len(places), places.shape[1] + 1, 2 + len(none)), np.float32)
        features[:, :-1, 0], features[:, 0, 1], features[:, -1, 2:] = log_shares, 1, np.transpose([*none.values()])
        allowed = np.c_[picked(candidates.allowed, places), every]
        return _Options(places, support, features, ("share", "first", *none), allowed)


def _vector(weights: dict[str, float], names: tuple[str, ...]) -> Values:
    return np.array([weights.get(name, 0) for name in names], np.float32)


@cache
def prior(inputs: str) -> Ranker:
    """Return the ranker that has seen no seed of this pair. ``scripts/fit_draft_prior.py`` fits it on other pairs."""
    return Ranker(**json.loads(PRIOR_FILE.read_text(encoding="utf-8"))[inputs])
