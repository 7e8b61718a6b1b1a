"""Evidence from parallel text: words that keep turning up in passages that translate each other."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from isocore.core.arrays import Matrix, Rows, Values
from isocore.core.kernel.similarity import best_columns, csls_penalty
from isocore.core.lexicon import Pairs
from isocore.core.normalize import unit
from isocore.drafting.evidence.kind import EvidenceKind, Hubness, Judge, Opinion, by_csls, together
from isocore.drafting.languages import Languages

_PARTNERS = 30
_STEM, _STEMS_NAMED = 4, 3
_SENSES_NAMED, _HUB_WORDS = 5, 3_000
_BAND_CELLS = 2**22
_ROUNDS = 4
_UNLINKED = 0.02  # the weight of a word's having no translation in its passage
_SURE_LINKS, _SURE_SHARE = 2, 0.15


class ParallelEvidence(EvidenceKind):
    title = "Parallel text"
    summary = "The two words turn up in passages that translate each other, and no other word explains that better."

    @classmethod
    def applies(cls, languages: Languages) -> bool:
        return languages.bitext is not None

    def __init__(self, languages: Languages) -> None:
        super().__init__(languages)
        # An inflected word is spread thinly over its forms, so the words are also linked by their first letters.
        starts = ([word[:_STEM] for word in own.words] for own in (self.source, self.target))
        (_, _, left), (_, self.commonest, right) = (
            np.unique(own, return_index=True, return_inverse=True) for own in starts
        )
        self.stem_of = left, right
        self.words, self.stems = languages.steps.kept(self._linked, "links")
        # A target means about what its linked source words do, which speaks also for words that the text lacks.
        source = self.source.directions[: self.source.size]
        senses = unit(self.words.summed(source))
        pooled = unit(_members(right).T @ senses)[right]
        self.senses = [
            by_csls(source, own, name, self._hubness, count=_SENSES_NAMED, hub_words=_HUB_WORDS, squared=True)
            for name, own in (("linked sense", senses), ("linked sense, by stem", pooled))
        ]

    def sure_pairs(self) -> Pairs:
        """Words that are linked in a good share of the passages that either is in."""
        links, partners, counts = self.words.links, self.words.partners, self.words.counts
        shares = 2 * links / (counts[0][:, None] + counts[1][partners] + 1)
        rows, places = np.nonzero((links >= _SURE_LINKS) & (shares >= _SURE_SHARE))
        return Pairs(rows, partners[rows, places])[np.argsort(-shares[rows, places], kind="stable")].one_to_one()

    def judge(self, seeds: Pairs, hubness: Hubness) -> Judge:
        return together(self._opinion, *self.senses)

    def _hubness(self, name: str, target: Matrix, hubs: Matrix) -> Values:
        return self.languages.steps.kept(lambda: csls_penalty(target, hubs), f"{name} hubness")

    def _linked(self) -> tuple["_WordLinks", "_WordLinks"]:
        """Link the words, and their stems."""
        bitext = self.languages.bitext
        assert bitext
        tables = bitext.source.table(self.source.size), bitext.target.table(self.target.size)
        by_stem = ((table @ _members(stems)).sign() for table, stems in zip(tables, self.stem_of, strict=True))
        return _WordLinks.of(*tables), _WordLinks.of(*by_stem)

    def _opinion(self, queries: Rows, among: Rows | None) -> Opinion:
        stems = self.stem_of[0][queries]

        def features(rows: Rows) -> dict[str, Matrix]:
            by_stem = self.stems.features(stems, self.stem_of[1][rows])
            return self.words.features(queries, rows) | {f"{name}, by stem": by_stem[name] for name in by_stem}

        if among is not None:
            return Opinion([], features)
        best = np.take_along_axis(self.stems.partners[stems], best_columns(self.stems.links[stems], _STEMS_NAMED), 1)
        return Opinion([self.words.partners[queries], self.commonest[best]], features)


@dataclass(frozen=True, eq=False)
class _WordLinks:
    """Each source word's partners."""

    counts: tuple[Values, Values]
    partners: Rows
    cosines: Matrix
    links: Matrix

    @classmethod
    def of(cls, source: Any, target: Any) -> "_WordLinks":
        """Find them in two tables of passages by words."""
        counts, (partners, cosines) = (source.sum(axis=0), target.sum(axis=0)), _partners(source, target)
        return cls(counts, partners, cosines, _links(source, target, partners, cosines))

    def summed(self, vectors: Matrix) -> Matrix:
        """Return for each target word the sum of the source words' vectors, each as often as it is linked."""
        from scipy import sparse

        cells = self.partners.ravel(), np.indices(self.partners.shape)[0].ravel()
        return sparse.csr_array((self.links.ravel(), cells), shape=(len(self.counts[1]), len(vectors))) @ vectors

    def features(self, queries: Rows, rows: Rows) -> dict[str, Matrix]:
        counts, same = self.counts[0][queries, None], rows[:, :, None] == self.partners[queries, None, :]
        found, place = same.any(axis=2), same.argmax(axis=2)
        links, cosines = (np.take_along_axis(own[queries], place, 1) * found for own in (self.links, self.cosines))
        return {
            "shared passages": cosines,
            "any shared passage": cosines > 0,
            "links": np.log1p(links),
            "share of the source's links": np.sqrt(links / (counts + 1)),
            "share of the target's links": np.sqrt(links / (self.counts[1][rows] + 1)),
            "count gap": np.abs(np.log1p(counts) - np.log1p(self.counts[1][rows])) * (counts > 0),
        }


def _members(stems: Rows) -> Any:
    """Return a sparse table of ones, words by stems."""
    from scipy import sparse

    return sparse.csr_array((np.ones(len(stems), np.float32), (np.arange(len(stems)), stems)))


def _partners(source: Any, target: Any) -> tuple[Rows, Matrix]:
    """Return each source word's best target words by the cosine over passages, less what chance would give."""
    from scipy import sparse

    # A long passage holds any two words by chance, so it counts for less.
    weights = 1 / np.sqrt(np.sqrt((source.sum(axis=1) + 1) * (target.sum(axis=1) + 1)))
    left, totals = (sparse.diags_array(weights) @ source).T.tocsr(), (weights @ source, weights @ target)
    usual = (left @ target.sum(axis=1) / max(totals[1].sum(), 1))[:, None]
    scales = [1 / np.sqrt(total + weights.mean()) for total in totals]
    shape = source.shape[1], min(_PARTNERS, target.shape[1])
    partners, cosines = np.tile(np.arange(shape[1]), (shape[0], 1)), np.zeros(shape, np.float32)
    seen = np.flatnonzero(totals[0])
    for band in np.array_split(seen, len(seen) * target.shape[1] // _BAND_CELLS + 1):
        scores = (left[band] @ target).toarray()
        scores -= usual[band] * totals[1]
        scores *= scales[1]
        partners[band] = best_columns(scores, shape[1])
        cosines[band] = np.maximum(np.take_along_axis(scores, partners[band], 1), 0) * scales[0][band, None]
    return partners, cosines


def _links(source: Any, target: Any, partners: Rows, cosines: Matrix) -> Matrix:
    """Return in how many passages each word is expected to be translated by each of its partners.

    IBM Model 1 (Brown et al., 1993) in both directions, which must agree on each link (Liang et al., 2006).
    """
    left, right, slot = _meetings(source, target, partners)
    counts = source.sum(axis=0)[:, None] + 1, target.sum(axis=0)[partners] + 1
    tables = [cosines, cosines]
    for _ in range(_ROUNDS):
        agreed = np.ones(len(slot), np.float32)
        for table, explained in zip(tables, (right, left), strict=True):
            chances = table.ravel()[slot]
            agreed *= chances / (np.bincount(explained, chances).astype(np.float32) + _UNLINKED)[explained]
        links = np.bincount(slot, np.sqrt(agreed), partners.size).reshape(partners.shape).astype(np.float32)
        tables = [links / count for count in counts]
    return links


def _meetings(source: Any, target: Any, partners: Rows) -> list[Rows]:
    """List each passage's words that meet a partner: their places among the tables' cells, and among the partners."""
    found, height = [], _BAND_CELLS // target.shape[1] + 1
    numbered = np.zeros((height, target.shape[1]), np.int32)  # each of a band's target cells has its place, from 1
    for start in range(0, source.shape[0], height):
        band, other = (table[start : start + height].tocoo() for table in (source, target))
        numbered[other.row, other.col] = target.indptr[start] + np.arange(other.nnz) + 1
        met = numbered[band.row[:, None], partners[band.col]]
        numbered[other.row, other.col] = 0
        cell, place = np.nonzero(met)
        slot = band.col[cell] * partners.shape[1] + place
        found.append(np.array([source.indptr[start] + cell, met[cell, place] - 1, slot], dtype=np.int32))
    return list(np.hstack(found))
