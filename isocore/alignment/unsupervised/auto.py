"""The method ``auto``: an unsupervised search that tries many starts, until one gives a map that is trusted."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import cycle, islice

import numpy as np
from pydantic import Field

from isocore.alignment import views
from isocore.alignment.method import Fit, Method, Problem, record
from isocore.alignment.supervised.procrustes import nearest_rotation, procrustes
from isocore.alignment.supervised.self_learning import Stage, polishing, self_learn, settle
from isocore.alignment.supervised.vecmap import VecMapSettings, vecmap
from isocore.alignment.unsupervised.gromov_wasserstein import Clouds, Clusters
from isocore.alignment.unsupervised.starts import evolved_couplings, sorted_similarities
from isocore.alignment.unsupervised.trust import assess
from isocore.core.alignment import Trace
from isocore.core.arrays import Matrix
from isocore.core.kernel.matching import Matches
from isocore.core.lexicon import Pairs
from isocore.core.progress import part, silent

_SEARCH_WORDS = 2_000
_COARSE_GROUPS, _COARSE_DIMENSIONS = 128, 32
_FINE_GROUPS, _FINE_DIMENSIONS = 400, 48
_GRAPH_FROM_DIMENSIONS = 100
_ANCESTORS = 6
_SEARCH_SHARE = 0.8


class AutoSettings(VecMapSettings):
    attempts: int = Field(12, ge=1, le=1_000, description="The search gives up after this many starts.")
    words: int = Field(10_000, ge=2, description="The map that is found is polished on this many frequent words.")


@dataclass(frozen=True)
class Start:
    """One kind of initialisation, with its number of words and its whitening."""

    kind: str
    words: int
    whitening: float = 0.0

    def __str__(self) -> str:
        return f"{self.kind} on {self.words:,} words"


SORTED = Start("sorted similarities", _SEARCH_WORDS)
MATCHINGS = (
    Start("graph matching", 2_000, 0.5),
    Start("graph matching", 1_000, 1.0),
    Start("graph matching", 2_000, 1.0),
    Start("cluster matching", 1_000, 0.5),
    Start("graph matching", 4_000, 0.75),
    Start("graph matching", 1_000, 0.5),
    Start("graph matching", 2_000, 0.0),
    Start("cluster matching", 2_000, 0.5),
)


class Search:
    """Attempts on one pair of spaces. All are finished and compared in one view, so their closeness is comparable."""

    def __init__(self, problem: Problem) -> None:
        self.spaces = problem.source, problem.target
        self.random = np.random.default_rng(problem.seed)
        self.left, self.right = (views.principal(rows[:_SEARCH_WORDS], _FINE_DIMENSIONS, 0.5) for rows in self.spaces)
        self.found: list[Matches] = []

    @property
    def best(self) -> Matches:
        return self.found[0]

    def attempt(self, start: Start, *, inherit: bool) -> Matches:
        """Race a start's guesses on groups of words, and finish the winner on the words themselves."""
        groups = self._clouds(_FINE_GROUPS)
        raced = []
        for links in self._guesses(start, inherit):
            links = groups.links(groups.anneal(links, np.linspace(2, 4, 30), rigidity=0.5))
            raced.append((settle(self.left, self.right, nearest_rotation(links), 0, self.random), links))
        raced.sort(key=lambda entry: -entry[0].closeness)
        words = self._clouds(_SEARCH_WORDS)
        links = words.links(words.anneal(raced[0][1], np.linspace(2.5, 4.5, 15), rigidity=0.5))
        finished = settle(self.left, self.right, nearest_rotation(links), 8, self.random)
        self.found += [finished, *(matches for matches, _ in raced[:3])]
        self.found = sorted(self.found, key=lambda matches: -matches.closeness)[:_ANCESTORS]
        return finished

    def _clouds(self, count: int) -> Clouds:
        groups = Clusters.of(self.left, count, self.random), Clusters.of(self.right, count, self.random)
        return Clouds.of((self.left, self.right), groups)

    def _guesses(self, start: Start, inherit: bool) -> Iterator[Matrix]:
        """Yield cross-covariances in the search's own view."""
        source, target = (rows[: start.words] for rows in self.spaces)
        if start is SORTED:
            yield _links(self.left, self.right, sorted_similarities(source, target))
            return
        seen = self._view(source, start), self._view(target, start)
        groups = Clusters.of(seen[0], _COARSE_GROUPS, self.random), Clusters.of(seen[1], _COARSE_GROUPS, self.random)
        clouds = Clouds.of(seen, groups)
        ancestors = np.stack([_links(*seen, matches.union()) for matches in self.found]) if inherit else None
        left, right = groups[0].means(self.left), groups[1].means(self.right)
        for coupling in evolved_couplings(clouds, self.random, ancestors):
            yield left.T @ coupling @ right

    def _view(self, rows: Matrix, start: Start) -> Matrix:
        if start.kind == "cluster matching":
            return views.principal(rows, _COARSE_DIMENSIONS, start.whitening)
        whitened = views.principal(rows, _GRAPH_FROM_DIMENSIONS, start.whitening)
        return views.graph(whitened, _COARSE_DIMENSIONS, self.random)


def _links(source: Matrix, target: Matrix, pairs: Pairs) -> Matrix:
    pairs = pairs[(pairs.source < len(source)) & (pairs.target < len(target))]
    return source[pairs.source].T @ target[pairs.target] / max(len(pairs), 1)


def _fit(problem: Problem, settings: AutoSettings) -> Fit:
    search, trace, trusted = Search(problem), Trace(), False
    starts = [SORTED, *islice(cycle(MATCHINGS), settings.attempts - 1)]
    for step, start in enumerate(starts, 1):
        problem.progress(_SEARCH_SHARE * (step - 1) / len(starts), f"Attempt {step} of at most {len(starts)}: {start}")
        before = search.found[:1]
        closeness = search.attempt(start, inherit=step > 2 and step % 2 == 1).closeness
        record(trace, step=step, closeness=closeness)
        if search.found[:1] != before:
            winner, pairs = (step, start), _in_all_dimensions(problem, search.best.union())
            fit = Fit.onto_target(procrustes(problem.source, problem.target, pairs), trace)
            trusted = assess(problem.source, problem.target, (fit.source, fit.target), search.random).trusted
        problem.observe(step, fit)
        if trusted:
            break
    rest = replace(problem, seeds=pairs, progress=part(problem.progress, _SEARCH_SHARE, 1), observe=_unobserved)
    words = min(settings.words, max(len(problem.source), len(problem.target)))
    fit = vecmap(problem.source, problem.target, self_learn(rest, polishing(words))[0], guard=settings.guard)
    note = f"The map is from attempt {winner[0]} of {step}: {winner[1].kind}."
    return replace(fit, trace=trace, notes=(note, *fit.notes))


def _in_all_dimensions(problem: Problem, pairs: Pairs) -> Pairs:
    quiet = replace(problem, seeds=pairs, progress=silent, observe=_unobserved)
    return self_learn(quiet, [Stage(_SEARCH_WORDS, 0.5, 1, 2e-3), Stage(_SEARCH_WORDS, 1.0, 1, 2e-3)])[0]


def _unobserved(step: int, fit: Fit) -> None:
    """The trace has a row for each attempt, and none for the rounds inside one."""


AUTO = Method(
    title="Auto, no dictionary",
    summary="Our best search. It matches the neighbour graphs from many starts, until a map can be trusted.",
    model=AutoSettings,
    presets={"thorough": {"attempts": 80}},
    fit=_fit,
    needs="nothing",
    seconds=lambda settings, words, dimension: 20,
    iterative=True,
)
