"""Fitting a draft: gather the evidence, weigh it on held-out seeds, and rank each word's candidates."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import TypeVar

import numpy as np

from isocore.core.arrays import Matrix, Rows, Values, concatenated
from isocore.core.errors import InputError
from isocore.core.kernel.cores import side_by_side
from isocore.core.kernel.similarity import csls_penalty
from isocore.core.lexicon import Pairs
from isocore.core.progress import Progress, part, silent
from isocore.drafting.candidates import Candidates, bands
from isocore.drafting.evidence import EVIDENCE
from isocore.drafting.evidence.kind import Hubness, Judge
from isocore.drafting.held_out import Labelled, hold_out
from isocore.drafting.materials import Materials
from isocore.drafting.ranker import KEPT, Leaders, Ranker, Shortlist, prior
from isocore.evaluation.bli.protocol import Fold
from isocore.evaluation.bli.scores import THIN_BIN

T = TypeVar("T")
LEAST_SEEDS = 5
_LEAST_FOUND_SEEDS = 20  # fewer words are spelled alike by accident
_LEXICON_STANDS_ALONE = 100


class Drafter:
    """Everything that is fitted for a draft. Nothing here looks at a test word's translations."""

    def __init__(self, materials: Materials, progress: Progress = silent) -> None:
        self.materials, self.languages = materials, materials.languages
        kinds = {name: partial(kind, self.languages) for name, kind in EVIDENCE.items() if kind.applies(self.languages)}
        built = _all([*kinds.values()][::-1], part(progress, 0, 0.3), "Gathering the evidence")  # the slowest first
        self.evidence = dict(zip(kinds, built[::-1], strict=True))
        self.found = self._found_seeds()
        """Seeds that the evidence supplies."""
        self.ablated: dict[str, Ranker] = {}
        """What ``ranker_without`` has fitted so far."""
        self.hubness: dict[str, Values] = {}
        """Under the ``judges``, by the comparison's name."""
        self._prepare(part(progress, 0.3, 1))

    def _prepare(self, progress: Progress) -> None:
        """Seat the judges, and let others judge the held-out seeds."""
        materials, seeds = self.materials, self.materials.seeds.pairs
        self._answered = materials.with_status("accepted").resolve(materials.source, materials.target).known_sources
        folds = hold_out(seeds, self._answered, self.languages, materials.seed)
        self.folds = [fold for fold in folds if len(self.languages.with_vectors(self.extended(fold.train))) > 1]
        calls: list[Callable] = [partial(self._judges, seeds, self._noted_hubness)]
        calls += [partial(self._held_out, own) for own in self.folds]
        self.judges, *held = _all(calls, progress, "Weighing the evidence on held-out seeds")
        self.held = Labelled.join(held) if held else None

    @cached_property
    def ranker(self) -> Ranker:
        return prior().fitted(self.held)

    def ranker_without(self, kind: str) -> Ranker:
        if kind not in self.ablated:
            self.ablated[kind] = prior().without(kind, self.held)
        return self.ablated[kind]

    @property
    def calibrated(self) -> bool:
        return self.held is not None and int(self.held.representative.sum()) >= THIN_BIN

    def open_words(self, count: int) -> Rows:
        """Return the first ``count`` source words and the test's, except those that have a translation."""
        materials = self.materials
        settled = materials.with_status("seed", "accepted").resolve(materials.source, materials.target).known_sources
        return np.setdiff1d(
            np.union1d(np.arange(len(materials.source))[:count], materials.tested.known_sources), settled
        )

    def extended(self, seeds: Pairs) -> Pairs:
        """Add the seeds that were found. They owe nothing to the lexicon, so a held-out word may be among them."""
        return seeds + self.found.without_sources(seeds.source)

    def shortlist(self, queries: Rows, progress: Progress = silent) -> tuple[Shortlist, Leaders]:
        rejected, ranker = self._rejected, self.ranker

        def ranked(band: Rows) -> tuple[Shortlist, Leaders]:
            candidates, earlier = self.candidates(band).without_pairs(rejected), self.leaders(band)
            return ranker.shortlist(candidates, earlier), earlier or ranker.leaders(candidates)

        calls = [partial(ranked, band) for band in bands(queries, self.languages.target.size)]
        if not calls:
            rows, nothing = np.zeros((0, KEPT), np.intp), np.zeros((0, KEPT, len(self.evidence)), np.float32)
            leaders = Leaders(queries, rows, nothing[:, 0], nothing[:, 0, 0])
            return Shortlist(queries, rows, nothing[:, :, 0], nothing), leaders
        parts = _all(calls, progress, "Ranking the candidates")
        return concatenated([own for own, _ in parts]), concatenated([own for _, own in parts])

    def candidates(self, queries: Rows) -> Candidates:
        return Candidates.of(self.judges, queries)

    def leaders(self, queries: Rows) -> Leaders | None:
        """Return those of an earlier fit, if the ``candidates`` are narrowed down to them."""
        return None

    def labelled(self, named: Callable[[Rows], Candidates], queries: Rows, answers: Pairs, seeds: Pairs) -> Labelled:
        candidates = Candidates.join([named(band) for band in bands(queries, self.languages.target.size)])
        new = ~np.isin(queries, answers.source[np.isin(answers.target, seeds.target)])
        return Labelled(candidates, candidates.among(answers), new, np.ones(len(queries), bool))

    def _held_out(self, fold: Fold) -> Labelled:
        materials, queries = self.materials, np.unique(fold.test.source)
        named = partial(Candidates.of, self._judges(fold.train, lambda _, target, hubs: csls_penalty(target, hubs)))
        own = self.labelled(named, queries, materials.right_answers(materials.seeds), fold.train)
        return Labelled(own.candidates, own.right, own.new, ~np.isin(queries, self._answered))

    def _judges(self, seeds: Pairs, hubness: Hubness) -> dict[str, Judge]:
        return {name: own.judge(self.extended(seeds), hubness) for name, own in self.evidence.items()}

    def _noted_hubness(self, name: str, target: Matrix, hubs: Matrix) -> Values:
        self.hubness[name] = csls_penalty(target, hubs)
        return self.hubness[name]

    @cached_property
    def _rejected(self) -> Pairs:
        return self.materials.rejected.resolve(self.materials.source, self.materials.target).pairs

    def _found_seeds(self) -> Pairs:
        listed = len(self.languages.with_vectors(self.materials.seeds.pairs))
        offering = [own for own in self.evidence.values() if own.helps_a_lexicon or listed < _LEXICON_STANDS_ALONE]
        found = sum((own.sure_pairs() for own in reversed(offering)), Pairs.of([]))
        found = found[~found.among(self._rejected)].one_to_one()
        if listed >= LEAST_SEEDS or len(found) >= _LEAST_FOUND_SEEDS:
            return found
        seeds = (
            f"only {listed} seed pairs have both words in the spaces" if self.materials.given else "there are no seeds"
        )
        text = "the documents pair up too few words" if self.languages.bitext else "there are no documents"
        raise InputError(
            f"There is nothing to start from: {seeds}, {text}, and too few words are spelled alike. "
            "Give a word list as `train`, or two texts that translate each other as `documents`."
        )


def _all(calls: Sequence[Callable[[], T]], progress: Progress, activity: str) -> list[T]:
    return side_by_side(calls, lambda done: progress(done / len(calls), activity))
