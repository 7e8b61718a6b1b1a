"""The method ``auto``: independent components vote for a map, and self-learning completes it, until it is trusted.

Without rarity and skewness the votes fail, and without the components' relations they fail on hard pairs. New samples
are the largest gain, and the sum of the best maps solves the hardest pairs. Hard matchings, and Gromov-Wasserstein on
groups of words, add nothing to these. Some attempts use fewer words, as in a small corpus only those show the topics.
"""

from dataclasses import replace
from functools import partial
from itertools import cycle

import numpy as np
from pydantic import Field

from isocore.alignment.method import Fit, Method, Problem, record
from isocore.alignment.supervised.procrustes import procrustes
from isocore.alignment.supervised.self_learning import Stage, self_learn
from isocore.alignment.supervised.vecmap import VecMapSettings, vecmap
from isocore.alignment.unsupervised.components import Components, match_components
from isocore.alignment.unsupervised.sampled_learning import FREQUENT_WORDS, SearchView, of_one_size
from isocore.alignment.unsupervised.trust import assess
from isocore.alignment.unsupervised.vecmap import sorted_similarities
from isocore.core.alignment import Trace
from isocore.core.arrays import Matrix
from isocore.core.kernel.cores import side_by_side
from isocore.core.kernel.matching import Matches, match
from isocore.core.lexicon import Pairs
from isocore.core.normalize import unit
from isocore.core.progress import silent

# Words and components, for each attempt in turn. In a small corpus only the frequent words show the same topics.
_DECOMPOSITIONS = (8_000, 64), (2_000, 40), (8_000, 96), (8_000, 80)
_VOTES = 3
LEG_ROUNDS, _MOST_LEGS, _LEAST_GAIN = 20, 12, 0.002
_COMBINED = 3
_POLISH_WORDS, _POLISH_ROUNDS, _POLISH_GROWTH = (5_000, 10_000), 4, 1.04
_SEARCH_SHARE = 0.8


class AutoSettings(VecMapSettings):
    attempts: int = Field(12, ge=1, le=1_000, description="The search gives up after this many starts.")
    words: int = Field(20_000, ge=2, description="The map that is found is polished on this many frequent words.")


class Search:
    """Attempts on one pair of spaces. The trace has a row for each vote, and for each leg of self-learning."""

    def __init__(self, problem: Problem) -> None:
        self.problem, self.random = problem, np.random.default_rng(problem.seed)
        self.view, self.trace, self.votes = SearchView.of(problem.source, problem.target), Trace(), 0
        self.found: list[tuple[Matches, Matrix]] = []

    @property
    def best(self) -> Matches:
        return self.found[0][0]

    def attempt(self, words: int, components: int) -> None:
        """Learn from new votes. Then learn from the sum of the best maps, in which what they share is strongest."""
        links: Matrix = np.zeros(self.view.shape, dtype=np.float32) if self.found else self._sorted_vote()
        for _ in range(_VOTES):
            links, self.votes = links + self._vote(words, components), self.votes + 1
            self._report(links)
        self._learn(links)
        if len(self.found) > 1:
            self._learn(np.sum([links for _, links in self.found], axis=0))

    def _sorted_vote(self) -> Matrix:
        """Return the links of VecMap's start, which finds a near copy even of a space that has no topics."""
        spaces = self.problem.source, self.problem.target
        return self.view.links(sorted_similarities(*(rows[:FREQUENT_WORDS] for rows in spaces)))

    def _vote(self, words: int, components: int) -> Matrix:
        """Decompose both spaces anew, and link the words of the components that match."""
        spaces = zip((self.problem.source, self.problem.target), self.random.spawn(2), strict=True)
        sides = side_by_side(
            [partial(Components.of, rows[:words], components, generator) for rows, generator in spaces]
        )
        left, right = (
            rows[: len(side.loadings)].T @ side.loadings[: len(rows)]
            for rows, side in zip((self.view.source, self.view.target), sides, strict=True)
        )
        return of_one_size(left @ match_components(sides[0], sides[1], self.random) @ right.T)

    def _learn(self, links: Matrix) -> None:
        """Self-learn leg by leg, until the last two together bring the words no closer."""
        reached = [-1.0, -1.0]
        for _ in range(_MOST_LEGS):
            links = self.view.learn(links, self.view.samples(LEG_ROUNDS, self.random))
            matches = self._report(links)
            if matches.closeness < reached[-2] + _LEAST_GAIN:
                break
            reached.append(matches.closeness)
        self.found = sorted([*self.found, (matches, links)], key=lambda entry: -entry[0].closeness)[:_COMBINED]

    def _report(self, links: Matrix) -> Matches:
        matches, step = self.view.matches(links), len(self.trace.get("step", ())) + 1
        record(self.trace, step=step, closeness=matches.closeness, votes=self.votes)
        rotation = procrustes(self.problem.source, self.problem.target, matches.union())
        self.problem.observe(step, Fit.onto_target(rotation, self.trace))
        return matches


def _fit(problem: Problem, settings: AutoSettings) -> Fit:
    search, judged = Search(problem), None
    for attempt, sizes in zip(range(1, settings.attempts + 1), cycle(_DECOMPOSITIONS), strict=False):
        share = _SEARCH_SHARE * (attempt - 1) / settings.attempts
        problem.progress(share, f"Attempt {attempt} of at most {settings.attempts}")
        search.attempt(*sizes)
        if search.best is not judged:
            judged, winner, pairs = search.best, attempt, _in_all_dimensions(problem, search.best.union())
            fit = Fit.onto_target(procrustes(problem.source, problem.target, pairs))
            if trusted := assess(problem.source, problem.target, (fit.source, fit.target), search.random).trusted:
                break
    problem.progress(_SEARCH_SHARE, "Polishing the map")
    fit = _polished(problem, pairs, settings, _POLISH_ROUNDS if trusted else 1)
    return replace(fit, trace=search.trace, notes=(f"The map is from attempt {winner} of {attempt}.", *fit.notes))


def _polished(problem: Problem, pairs: Pairs, settings: AutoSettings, rounds: int) -> Fit:
    """Self-learn with VecMap from mutual pairs only. When those stop growing in number, take in more words."""
    fit = vecmap(problem.source, problem.target, pairs, guard=settings.guard)
    most = min(settings.words, max(len(problem.source), len(problem.target)))
    for words in (*(size for size in _POLISH_WORDS if size < most), most):
        before = 0
        for _ in range(rounds):
            source, target = unit(problem.source[:words] @ fit.source), unit(problem.target[:words] @ fit.target)
            pairs = match(source, target).mutual() or pairs
            fit = vecmap(problem.source, problem.target, pairs, guard=settings.guard)
            if len(pairs) < _POLISH_GROWTH * before:
                break
            before = len(pairs)
    return fit


def _in_all_dimensions(problem: Problem, pairs: Pairs) -> Pairs:
    quiet = replace(problem, seeds=pairs, progress=silent, observe=_unobserved)
    return self_learn(quiet, [Stage(FREQUENT_WORDS, 0.5, 1, 2e-3), Stage(FREQUENT_WORDS, 1.0, 1, 2e-3)])[0]


def _unobserved(step: int, fit: Fit) -> None:
    """Ignore a step of the polish. The trace is the search's, and has no rows for the polish."""


AUTO = Method(
    title="Auto, no dictionary",
    summary="Our best search. It matches the two spaces' topics, and self-learns from there until a map is trusted.",
    model=AutoSettings,
    presets={"thorough": {"attempts": 80}},
    fit=_fit,
    needs="nothing",
    seconds=lambda settings, words, dimension: 20,
    iterative=True,
)
