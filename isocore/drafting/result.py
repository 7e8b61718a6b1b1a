"""What ``isocore.dictionary`` returns."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

from isocore.core.display.numbers import show
from isocore.core.display.plurals import counted
from isocore.core.display.result import Part, Result, noted
from isocore.core.errors import InputError
from isocore.core.provenance import Provenance
from isocore.core.spelling import canonical, fold
from isocore.drafting.entries import Entries
from isocore.drafting.evaluation import Evaluation
from isocore.drafting.evidence import EVIDENCE
from isocore.drafting.export.articles import LIKELY, Edition, articles
from isocore.drafting.export.lift import to_lift
from isocore.drafting.export.printable import to_html
from isocore.evaluation.bli.ranking import Ranking
from isocore.evaluation.bli.scores import SCORE_TITLES, THIN_BIN, WITHOUT_COPIES, Estimate, score
from isocore.io.tables import to_csv, to_xlsx

HEADLINE_PRECISION = 0.7
PRECISIONS = 0.9, 0.8, 0.7, 0.6, 0.5
_LEAST_ENTRIES = 20
_SCORES = "p_at_1", "p_at_10", "mrr"


@dataclass(frozen=True)
class Cutoff:
    """The surest first proposals, as many as can be had at one precision."""

    precision: float
    entries: int
    headwords: int
    least_probability: float | None
    checked: int
    """How many of the scored words have at least that probability."""
    checked_precision: float | None


@dataclass(frozen=True, eq=False, repr=False)
class DictionaryResult(Result):
    """A draft dictionary, and how far it can be believed. A score is ``None`` if there was nothing to score on."""

    source: str
    target: str
    codes: tuple[str, str]
    """Of the two languages. One that is not known has a code for private use."""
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
        if not (evaluation := self.evaluation):
            return {}
        rankings: dict[str, Ranking] = {"": evaluation.ranking}
        scores = {"guessing_p_at_1": Estimate(*[evaluation.guessing] * 3)}
        if evaluation.baseline and evaluation.shuffled:
            rankings["baseline_"] = evaluation.baseline
            scores["shuffled_p_at_1"] = score(evaluation.shuffled)["p_at_1"]
        for prefix, ranking in rankings.items():
            for suffix, found in (("", score(ranking)), ("_without_copies", score(ranking, WITHOUT_COPIES))):
                scores |= {f"{prefix}{key}{suffix}": found[key] for key in _SCORES if found}
        return scores

    @property
    def chance(self) -> Estimate | None:
        """P@1 of a map between shuffled spaces or, where there are not two, of guessing."""
        return self.scores.get("shuffled_p_at_1") or self.scores.get("guessing_p_at_1")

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
            return Cutoff(precision, 0, 0, None, 0, None)
        surest = self.entries.surest[:count]
        headwords, least = len({self.entries.headword(entry.source) for entry in surest}), surest[-1].probability
        hits = self.evaluation.hits_from(least).tolist() if self.evaluation else []
        return Cutoff(precision, count, headwords, least, len(hits), sum(hits) / len(hits) if hits else None)

    @property
    def usable(self) -> bool:
        return self._fault is None

    @property
    def headline(self) -> str:
        """How many entries can be had at one fixed precision, or that nothing can."""
        if self._fault:
            return f"This draft is not usable: {self._fault}."
        if not (words := len(self.entries.surest)):
            return "Every word has a translation already, so there is nothing to propose."
        best = self.cutoff(HEADLINE_PRECISION)
        claim = f"Of {counted(words, 'word')}, " + (f"the surest {best.entries:,}" if best.entries else "none")
        claim += f" ({counted(best.headwords, 'headword')})" * (best.headwords < best.entries)
        claim += f" should be {best.precision:.0%} right"
        if best.entries < min(_LEAST_ENTRIES, words):
            best = self.cutoffs[-1]
            claim += f", and the surest {best.entries:,} should be {best.precision:.0%} right"
        unchecked = "This pair has too few seeds to tell." if self.seed_pairs else "No word list has checked that."
        claim += "." if self.calibrated else f", to judge by other languages. {unchecked}"
        if best.least_probability is not None:
            claim += f" The least sure of them has a probability of {int(100 * best.least_probability)}%."
        if self.evaluation and best.checked >= THIN_BIN:
            known = f"{best.checked:,} {self.evaluation.words}"
            claim += f" As a check, {best.checked_precision:.0%} are right among the {known} that are as sure."
        return claim

    @property
    def refit_note(self) -> str | None:
        """What a quick refit has left as it was."""
        if not self.unweighed_answers:
            return None
        kept = "the weights of the evidence" + " and the scores" * bool(self.evaluation)
        return (
            f"The last fit was quick: its entries have learnt from {counted(self.unweighed_answers, 'accepted pair')} "
            f"that {kept} have not. `whole` fits everything again."
        )

    @cached_property
    def _fault(self) -> str | None:
        words = len(self.entries.surest)
        if self.evaluation and not self.evaluation.translates:
            beyond = "beyond repeating your lexicon, " * bool(self.seed_pairs)
            return f"{beyond}it translates next to none of the {self.evaluation.words}"
        if self.cutoffs[-1].entries < (least := min(_LEAST_ENTRIES, words)):
            return f"not even its {counted(least, 'surest proposal')} can be expected to be half right"
        # Unrelated languages have hundreds of words spelled alike too, and only known translations tell them apart.
        by_spelling = self.found_seeds and "parallel" not in self.entries.kinds
        borne_out = self.evaluation and 2 * self.evaluation.hits_of_surest(_LEAST_ENTRIES) >= _LEAST_ENTRIES
        if words and by_spelling and not borne_out:
            return (
                "it starts from words that are spelled alike, which may be chance, and too few known translations "
                "bear its probabilities out. Give a longer word list, or parallel text"
            )
        return None

    def translate(self, word: str) -> list[tuple[str, float]]:
        """Return a word's translations with their probabilities: the user's own, or else the proposals.

        Another letter case is looked up only if the draft lacks this very spelling.
        """
        entries = self.entries
        for same in (canonical, fold):
            taught = (entry for entry in entries.given if entries.words_of(entry.source))
            spelled = (e for e in taught if same(word) in map(same, (e.source, *entries.words_of(e.source))))
            if given := [(entry.target, 1.0) for entry in spelled if entry.status != "rejected"]:
                return given
            if drafted := next((other for other in entries.proposals.words if same(other) == same(word)), None):
                return [(entry.target, entry.probability) for entry in entries.open_proposals.get(drafted, ())]
        cause = (
            "The text lacks it and nothing speaks for a translation, or it is beyond"
            if "parallel" in entries.kinds
            else "Raise"
        )
        raise InputError(
            f'"{word}" is not among the {len(entries.proposals.words):,} words of the draft. {cause} `words`.'
        )

    def records(self) -> dict[str, Any]:
        """Return the entries, as in the file."""
        return dict(zip(self.entries.columns, zip(*self.entries.rows(), strict=True), strict=True))

    def to_csv(self) -> bytes:
        return to_csv(self.entries.columns, self.entries.rows())

    def to_xlsx(self) -> bytes:
        return to_xlsx(self.entries.columns, self.entries.rows())

    def to_lift(self, least: float = LIKELY) -> bytes:
        """Return LIFT 0.13 of the user's entries, and the proposals whose probability is at ``least`` so high."""
        return to_lift(self._edition(least))

    def to_html(self, least: float = LIKELY, title: str = "") -> bytes:
        """Return those same entries as a dictionary to print."""
        return to_html(self._edition(least), title or f"{self.source} – {self.target}")

    def _edition(self, least: float) -> Edition:
        return Edition(self.codes, least, articles(self.entries, least))

    def parts(self) -> Iterator[Part]:
        yield self.headline
        kinds = ", ".join(EVIDENCE[kind].title.lower() for kind in self.entries.kinds)
        found = f" and {self.found_seeds:,} that were found" * bool(self.found_seeds)
        yield f"{self.source} to {self.target}, from {self.seed_pairs:,} seed pairs{found}. Evidence: {kinds}."
        if self.evaluation and self.chance:
            yield self.score_table()
            fewer = self.evaluation.without.items()
            without = ", ".join(f"{EVIDENCE[kind].title.lower()} {show(score.value)}" for kind, score in fewer)
            yield f"P@1 by chance {show(self.chance.value)}; without {without}"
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
        for title, prefix in [("Draft", "")] + [("VecMap with CSLS", "baseline_")] * bool(self.evaluation.baseline):
            for label, suffix in ((title, ""), (f"{title}, without copies", "_without_copies")):
                rows.append([label, *(show(self.value(f"{prefix}{key}{suffix}")) for key in _SCORES)])
        return rows

    def cutoff_table(self) -> list[list[str]]:
        def row(cutoff: Cutoff) -> list[str]:
            checked = f"{cutoff.checked_precision:.0%} of {cutoff.checked:,}" if cutoff.checked else "–"
            counts = f"{cutoff.entries:,}", f"{cutoff.headwords:,}"
            return [f"{cutoff.precision:.0%}", *counts, show(cutoff.least_probability), checked]

        header = ["Expected precision", "Entries", "Headwords", "Probability from", "Right where known"]
        return [header, *(row(cutoff) for cutoff in self.cutoffs if cutoff.entries)]

    def to_dict(self) -> dict[str, Any]:
        """Return the object that ``isocore dictionary --json`` prints."""
        evaluation = self.evaluation
        names = [f"{a}{key}{b}" for a in ("", "baseline_") for b in ("", "_without_copies") for key in _SCORES]
        return {
            "usable": self.usable,
            "headline": self.headline,
            **{name: self.value(name) for name in (*names, "shuffled_p_at_1", "guessing_p_at_1")},
            "intervals": {key: [value.low, value.high] for key, value in self.scores.items()} or None,
            "scored_on": evaluation and evaluation.words,
            "queries": evaluation.ranking.words if evaluation else 0,
            "p_at_1_without": evaluation and {kind: value.value for kind, value in evaluation.without.items()},
            "calibrated": self.calibrated,
            "cutoffs": [asdict(cutoff) for cutoff in self.cutoffs],
            "words": len(self.entries.surest),
            "headwords": len({self.entries.headword(word) for word in self.entries.open_proposals}),
            "lemmatizer": self.entries.headwords.lemmatizer,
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
