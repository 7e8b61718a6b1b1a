"""Evidence from parallel text: the links that the word aligner expects between two words, and between their kin.

With ``c(e, f)`` the links on which both directions agree and ``n`` a word's tokens, the main features are the shares
``c(e, f) / n(e)`` and ``c(e, f) / n(f)``. They are taken again with either word, or both, pooled by its first letters.
A dictionary lists a word's plainest form, so a candidate also gains ``Σ p(g | e) k(f, g)`` over the word's other links
``g``, for ``k`` their likeness in spelling, or whether one holds the other.
"""

from typing import Any

import numpy as np

from isocore.core.arrays import Matrix, Rows, Values
from isocore.core.lexicon import Pairs
from isocore.core.normalize import unit
from isocore.core.spelling import fold
from isocore.drafting.evidence.base import Csls, EvidenceKind, Features
from isocore.drafting.evidence.spelling import Spellings
from isocore.drafting.languages import ABSENT, Languages, Vocabulary
from isocore.word_alignment.aligner import pools_of

_STEM = 4
_PROPOSED, _PROPOSED_BY_STEM, _STEMS_PROPOSED, _SENSES_PROPOSED = 14, 6, 3, 5
_KIN = 6
_HUB_WORDS = 3_000


class ParallelEvidence(EvidenceKind):
    title = "Parallel text"
    summary = "The word aligner links the two words, or other forms of them, in passages that translate each other."

    @classmethod
    def applies(cls, languages: Languages) -> bool:
        return languages.links is not None

    def __init__(self, languages: Languages) -> None:
        super().__init__(languages)
        links = languages.links
        assert links
        self.agreed, self.forward, self.backward, self.together = map(
            languages.table, (links.agreed, links.forward, links.backward, links.together)
        )
        self.stems = _Stems(self.source), _Stems(self.target)
        self.by_source_stem = self.stems[0].members @ self.agreed
        self.by_target_stem = (self.agreed @ self.stems[1].members.T).tocsr()
        self.by_stems = self.stems[0].members @ self.by_target_stem
        for table in (self.by_source_stem, self.by_target_stem, self.by_stems):
            table.sort_indices()  # so that a cell is found by bisection
        self.totals = self.agreed.sum(axis=1)
        self.rival_links = self.agreed.max(axis=0).toarray().ravel()
        self.spellings = Spellings.of([fold(word) for word in self.target.words])
        self.senses = self._senses()

    def sure_pairs(self, known: int) -> Pairs:
        assert self.languages.links
        sure = self.languages.links.surest
        return Pairs(self.source.text_rows[sure.source], self.target.text_rows[sure.target])

    def propose(self, words: Rows) -> Rows:
        linked = self.agreed[words] + 0.1 * (self.forward[words] + self.backward[words])
        stems = self.stems[0].of[words]
        best_stems = _best(self.by_stems[stems], _STEMS_PROPOSED)
        return np.hstack(
            [
                _best(linked, _PROPOSED),
                _best(self.by_source_stem[stems], _PROPOSED_BY_STEM),
                np.where(best_stems == ABSENT, ABSENT, self.stems[1].commonest[best_stems]),
                *(csls.nearest(words, _SENSES_PROPOSED, self.target.size) for csls in self.senses),
            ]
        )

    def features(self, words: Rows, candidates: Rows) -> Features:
        stems = self.stems[0].of[words], self.stems[1].of[candidates]
        tokens = self.source.counts[words, None] + 1, self.target.counts[candidates] + 1
        stem_tokens = self.stems[0].counts[stems[0], None] + 1, self.stems[1].counts[stems[1]] + 1
        agreed, seen = _cells(self.agreed, words, candidates), tokens[0] > 1
        by_source_stem = _cells(self.by_source_stem, stems[0], candidates)
        by_target_stem, by_stems = _cells(self.by_target_stem, words, stems[1]), _cells(self.by_stems, *stems)
        capitals = np.abs(self.source.capitalised[words, None] - self.target.capitalised[candidates])
        features = {
            "links": np.log1p(agreed),
            "any link": np.minimum(agreed, 0.5),
            "share of the links": np.log((agreed + 0.1) / (self.totals[words, None] + 0.1)),
            "share of the source": np.sqrt(agreed / tokens[0]),
            "share of the target": np.sqrt(agreed / tokens[1]),
            "share of the target's best": agreed / (self.rival_links[candidates] + 0.5),
            "forward links": np.sqrt(_cells(self.forward, words, candidates) / tokens[0]),
            "backward links": np.sqrt(_cells(self.backward, words, candidates) / tokens[0]),
            "shared passages": np.sqrt(_cells(self.together, words, candidates) / np.sqrt(tokens[0] * tokens[1])),
            "share of the source's stem": np.sqrt(by_source_stem / stem_tokens[0]),
            "source's stem in the target": np.sqrt(by_source_stem / tokens[1]),
            "target's stem in the source": np.sqrt(by_target_stem / tokens[0]),
            "share of the target's stem": np.sqrt(by_target_stem / stem_tokens[1]),
            "stems, in the source's": np.sqrt(by_stems / stem_tokens[0]),
            "stems, in the target's": np.sqrt(by_stems / stem_tokens[1]),
            "tokens": np.log(tokens[1]),
            "count gap": np.abs(np.log(tokens[0] / tokens[1])) * seen,
            "capitals differ": np.nan_to_num(capitals),
            **self._kinship(words, candidates),
        }
        for csls in self.senses:
            senses = csls.features(words, candidates)
            features |= senses | {f"{csls.name} of a rare word": senses[csls.name] / tokens[0]}
        return features

    def all_features(self, words: Rows, candidates: Rows) -> Features:
        return self.features(words, candidates)

    def _kinship(self, words: Rows, candidates: Rows) -> Features:
        """Compare each candidate's spelling with those of the word's other links."""
        kin = _best(self.agreed[words], _KIN)
        shares = _cells(self.agreed, words, np.maximum(kin, 0)) * (kin != ABSENT) / (self.totals[words, None] + 0.5)
        spellings = self.spellings[candidates]
        alike, inside, around = np.zeros((3, *candidates.shape), np.float32)
        for other, share in zip(kin.T, shares.T, strict=True):
            asked = np.flatnonzero(share > 0.01)
            common = self.spellings[other[asked]].common_letters(spellings[asked])
            sizes = spellings.sizes[asked], self.spellings.sizes[other[asked], None]
            weight = share[asked, None] * (candidates[asked] != other[asked, None]) * (common > 2)
            alike[asked] += weight * (common / np.maximum(*sizes)) ** 2
            inside[asked] += weight * (common == sizes[0])
            around[asked] += weight * (common == sizes[1])
        return {"like other links": alike, "inside other links": np.sqrt(inside), "around other links": np.sqrt(around)}

    def _senses(self) -> list[Csls]:
        """Return CSLS scores against the mean vector of each word's links, which reach words outside the text."""
        source, target = (side.directions[: side.size] for side in (self.source, self.target))
        senses = []
        if self.source.embedded:
            meant = unit(self.agreed.T @ source)
            pooled = unit(self.stems[1].members @ meant)[self.stems[1].of]
            senses.append(Csls("target sense", source, meant, hubs=_HUB_WORDS, squared=True))
            senses.append(Csls("target sense by stem", source, pooled, hubs=_HUB_WORDS, squared=True))
        if self.target.embedded:
            senses.append(Csls("source sense", unit(self.agreed @ target), target, hubs=_HUB_WORDS, squared=True))
        return senses


class _Stems:
    """A vocabulary's words pooled by their first letters."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        from scipy import sparse

        self.of = pools_of([fold(word) for word in vocabulary.words], _STEM)
        rows = np.unique(vocabulary.text_rows)  # a word of the text counts once, however many spellings a space has
        cells, shape = (self.of[rows], rows), (self.of.max() + 1, vocabulary.size)
        self.members = sparse.csr_array((np.ones(len(rows), np.float32), cells), shape=shape)
        self.counts: Values = self.members @ vocabulary.counts
        self.commonest: Rows = _best(self.members * vocabulary.counts, 1)[:, 0]


def _cells(table: Any, lines: Rows, columns: Rows) -> Matrix:
    """Return from each of some lines of a sparse table its own columns."""
    return table[lines.repeat(columns.shape[1]), columns.ravel()].reshape(columns.shape)


def _best(table: Any, count: int) -> Rows:
    """Return the columns of the largest values in each line of a sparse table, in order, and then ``ABSENT``."""
    cells = table.tocsr().tocoo()
    order = np.lexsort((cells.col, -cells.data, cells.row))
    lines, columns = cells.row[order], cells.col[order]
    places = np.arange(len(lines)) - np.searchsorted(lines, lines)
    best = np.full((table.shape[0], count), ABSENT)
    best[lines[places < count], places[places < count]] = columns[places < count]
    return best
