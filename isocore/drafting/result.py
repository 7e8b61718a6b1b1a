"""What ``isocore.dictionary`` returns."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

from isocore.core.display.numbers import show
from isocore.core.display.result import Part, Result, noted
from isocore.core.errors import InputError
from isocore.core.provenance import Provenance
from isocore.core.spelling import fold
from isocore.drafting.entries import Entries
from isocore.drafting.evaluation import TEST_WORDS, Evaluation
from isocore.drafting.evidence import EVIDENCE
from isocore.evaluation.bli.ranking import Ranking
from isocore.evaluation.bli.scores import SCORE_TITLES, THIN_BIN, WITHOUT_COPIES, Estimate, score
from isocore.io.tables import to_csv, to_xlsx

PRECISIONS = 0.9, 0.8, 0.7, 0.6, 0.5
_LEAST_ENTRIES = 20
_SCORES = "p_at_1", "p_at_10", "mrr"


@dataclass(frozen=True)
class Cutoff:
    """The surest first proposals, as many as can be had at one precision."""

    precision: float
    entries: int
    least_probability: float | None
    checked: int
    """How many of the scored words have at least that probability."""
    checked_precision: float | None


@dataclass(frozen=True, eq=False, repr=False)
class DictionaryResult(Result):
    """A draft dictionary, and how far it can be believed. A score is ``None`` if there was nothing to score on."""

    source: str
    target: str
    entries: Entries
    evaluation: Evaluation | None
    calibrated: bool
    """Whether this pair's own seeds were enough to fit the probabilities."""
    questions: tuple[str, ...]
    """The words to ask a speaker next."""
    seed_pairs: int
    found_seeds: int
    """Seeds that parallel text or spelling supplied."""
    settings: dict[str, Any]
    notes: tuple[str, ...]
    provenance: Provenance
    unweighed_answers: int = 0
    """Accepted answers that the entries have learnt from, but that are newer than the weights."""

    @cached_property
    def scores(self) -> dict[str, Estimate]:
        """Each score with its 95% interval, by its name in the JSON output."""
        if not (own := self.evaluation):
            return {}
        rankings: dict[str, Ranking] = {"": own.ranking, "baseline_": own.baseline}
        scores = {"shuffled_p_at_1": score(own.chance)["p_at_1"]}
        for prefix, ranking in rankings.items():
            for suffix, found in (("", score(ranking)), ("_without_copies", score(ranking, WITHOUT_COPIES))):
                scores |= {f"{prefix}{key}{suffix}": found[key] for key in _SCORES if found}
        return scores

    def value(self, name: str) -> float | None:
        return self.scores[name].value if name in self.scores else None

    p_at_1 = property(lambda self: self.value("p_at_1"))
    p_at_10 = property(lambda self: self.value("p_at_10"))
    mrr = property(lambda self: self.value("mrr"))
    p_at_1_without_copies = property(lambda self: self.value("p_at_1_without_copies"))
    baseline_p_at_1 = property(lambda self: self.value("baseline_p_at_1"), doc="Of VecMap with CSLS.")

    @cached_property
    def cutoffs(self) -> tuple[Cutoff, ...]:
        return tuple(map(self.cutoff, PRECISIONS))

    def cutoff(self, precision: float) -> Cutoff:
        if not (count := int((self.entries.expected_precision >= precision).sum())):
            return Cutoff(precision, 0, None, 0, None)
        least = float(self.entries.surest_first[count - 1])
        hits = self.evaluation.hits_from(least).tolist() if self.evaluation else []
        return Cutoff(precision, count, least, len(hits), float(sum(hits) / len(hits)) if len(hits) else None)

    @property
    def usable(self) -> bool:
        return self._fault is None

    @property
    def headline(self) -> str:
        """What can be had, or that nothing can."""
        if self._fault:
            return f"This draft is not usable: {self._fault}."
        if not self.entries.words:
            return "Every word has a translation already, so there is nothing to propose."
        best = next((own for own in self.cutoffs[1:] if own.entries >= _LEAST_ENTRIES), self.cutoffs[-1])
        claim = (
            f"Of {len(self.entries.words):,} words, the surest {best.entries:,} should be {best.precision:.0%} right"
        )
        if not self.calibrated:
            claim += ", to judge by other languages. This pair has too few seeds to tell, and it may be far less"
        if self.evaluation and best.checked >= THIN_BIN:
            known = f"{best.checked:,} {self.evaluation.words}"
            return f"{claim}. Of the {known} that are as sure, {best.checked_precision:.0%} are right."
        return f"{claim}."

    @property
    def refit_note(self) -> str | None:
        """What a quick refit has left as it was."""
        if not self.unweighed_answers:
            return None
        kept = "weights and the scores" if self.evaluation and self.evaluation.words != TEST_WORDS else "weights"
        return (
            f"The entries have learnt from every answer. Accepted pairs that are newer than the {kept}: "
            f"{self.unweighed_answers:,}. `whole` fits everything again."
        )

    @cached_property
    def _fault(self) -> str | None:
        if self.evaluation and not self.evaluation.translates:
            return f"beyond repeating your lexicon, it translates next to none of the {self.evaluation.words}"
        if self.entries.words and self.cutoffs[-1].entries < min(_LEAST_ENTRIES, len(self.entries.words)):
            return f"not even its {_LEAST_ENTRIES} surest proposals are likely to be half right"
        # Unrelated languages have hundreds of words spelled alike too, and only known translations tell them apart.
        by_spelling = self.found_seeds and "parallel" not in self.entries.kinds
        borne_out = self.evaluation and 2 * self.evaluation.hits_of_surest(_LEAST_ENTRIES) >= _LEAST_ENTRIES
        if self.entries.words and by_spelling and not borne_out:
            return (
                "it starts from words that are spelled alike, which may be chance, and too few known translations "
                "bear its probabilities out. Give a longer word list, or parallel text"
            )
        return None

    def translate(self, word: str) -> list[tuple[str, float]]:
        """Return a word's translations with their probabilities: the user's own, or else the proposals."""
        own = self.entries
        kept = ((own.words_of(source), target) for source, target, status in own.given if status != "rejected")
        given = [target for words, target in kept if fold(word) in map(fold, words)]
        places = [place for place, other in enumerate(own.words) if fold(other) == fold(word)]
        if given:
            return [(target, 1.0) for target in given]
        if not places:
            raise InputError(f'"{word}" is not among the {len(own.words):,} words of the draft. Raise `words`.')
        place = next((place for place in places if own.words[place] == word), places[0])
        return [(target, probability) for target, probability, _ in own.proposals(place)]

    def records(self) -> dict[str, Any]:
        """The entries, as in the file."""
        return dict(zip(self.entries.columns, zip(*self.entries.rows(), strict=True), strict=True))

    def to_csv(self) -> bytes:
        return to_csv(self.entries.columns, self.entries.rows())

    def to_xlsx(self) -> bytes:
        return to_xlsx(self.entries.columns, self.entries.rows())

    def parts(self) -> Iterator[Part]:
        yield self.headline
        kinds = ", ".join(EVIDENCE[kind].title.lower() for kind in self.entries.kinds)
        found = f" and {self.found_seeds:,} that were found" * bool(self.found_seeds)
        yield f"{self.source} to {self.target}, from {self.seed_pairs:,} seed pairs{found}. Evidence: {kinds}."
        if own := self.evaluation:
            yield self.score_table()
            without = ", ".join(
                f"{EVIDENCE[kind].title.lower()} {show(value.value)}" for kind, value in own.without.items()
            )
            yield f"P@1 by chance {show(self.value('shuffled_p_at_1'))}; without {without}"
        if self.refit_note:
            yield self.refit_note
        if self.usable:
            yield self.cutoff_table()
        if self.questions:
            yield f"Ask a speaker next: {', '.join(self.questions)}"
        yield from noted(self.notes)

    def score_table(self) -> list[list[str]]:
        assert self.evaluation
        rows = [[f"{self.evaluation.ranking.words:,} {self.evaluation.words}", *(SCORE_TITLES[key] for key in _SCORES)]]
        for title, prefix in (("Draft", ""), ("VecMap with CSLS", "baseline_")):
            for label, suffix in ((title, ""), (f"{title}, without copies", "_without_copies")):
                rows.append([label, *(show(self.value(f"{prefix}{key}{suffix}")) for key in _SCORES)])
        return rows

    def cutoff_table(self) -> list[list[str]]:
        def row(own: Cutoff) -> list[str]:
            checked = "–" if own.checked_precision is None else f"{own.checked_precision:.0%} of {own.checked:,}"
            return [f"{own.precision:.0%}", f"{own.entries:,}", show(own.least_probability), checked]

        reached = (own for own in self.cutoffs if own.entries)
        return [["Expected precision", "Entries", "Probability from", "Right where known"], *map(row, reached)]

    def to_dict(self) -> dict[str, Any]:
        """Return the object that ``isocore dictionary --json`` prints."""
        own = self.evaluation
        names = [f"{a}{key}{b}" for a in ("", "baseline_") for b in ("", "_without_copies") for key in _SCORES]
        return {
            "usable": self.usable,
            "headline": self.headline,
            **{name: self.value(name) for name in (*names, "shuffled_p_at_1")},
            "intervals": {key: [value.low, value.high] for key, value in self.scores.items()} or None,
            "scored_on": own and own.words,
            "queries": own.ranking.words if own else 0,
            "p_at_1_without": own and {kind: value.value for kind, value in own.without.items()},
            "calibrated": self.calibrated,
            "cutoffs": [asdict(cutoff) for cutoff in self.cutoffs],
            "words": len(self.entries.words),
            "questions": list(self.questions),
            "seed_pairs": self.seed_pairs,
            "found_seeds": self.found_seeds,
            "unweighed_answers": self.unweighed_answers,
            "source": self.source,
            "target": self.target,
            "settings": self.settings,
            "notes": list(self.notes),
            "provenance": self.provenance,
        }
