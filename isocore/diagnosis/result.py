"""What ``isocore.check`` returns."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from typing import Any

from isocore.core.display.finding import Finding
from isocore.core.display.latex import latex_text
from isocore.core.display.numbers import show
from isocore.core.display.result import Part, Result, noted
from isocore.core.display.wording import with_flags
from isocore.core.provenance import Provenance
from isocore.diagnosis.evidence import Evidence
from isocore.diagnosis.remedies.trials import RemedyTrials
from isocore.diagnosis.verdict import Verdict, meaning
from isocore.evaluation.bli.ranking import Ranking
from isocore.evaluation.bli.result import AlignResult
from isocore.evaluation.lexicon_audit import Audit
from isocore.io.tables import to_csv

COLUMNS = {
    "target": "Target",
    "verdict": "Verdict",
    "p_at_1": "P@1",
    "p_at_1_low": "Low",
    "p_at_1_high": "High",
    "shuffled_p_at_1": "Chance",
    "p_at_1_without_copies": "Without copies",
    "copy_p_at_1": "Copying",
    "test_words": "Test words",
    "rsim": "RSIM",
    "evs": "EVS",
    "gh": "GH",
}
_PRINTED = ("target", "verdict", "p_at_1", "shuffled_p_at_1", "rsim", "evs", "gh")


@dataclass(frozen=True, eq=False, repr=False)
class Diagnosis(Result):
    """One target's verdict. A target that could not be read has none, and its one reason says why."""

    target: str
    verdict: Verdict | None
    reasons: tuple[Finding, ...]
    advice: tuple[Finding, ...] = ()
    evidence: Evidence | None = None
    aligned: AlignResult | None = None
    """The map on which the verdict rests."""
    shapes: dict[str, float | None] = field(default_factory=dict)
    """EVS and GH, which are shown and decide nothing."""
    audits: tuple[Audit, ...] = ()
    help: RemedyTrials = field(default=RemedyTrials())
    notes: tuple[str, ...] = ()
    chance: Ranking | None = None
    """How the same test words fare when the target's vectors are shuffled."""

    @property
    def meaning(self) -> str:
        """The verdict in a sentence."""
        return meaning(self.verdict, self.evidence) if self.verdict and self.evidence else ""

    def scores(self) -> dict[str, Any]:
        """Return the values of ``COLUMNS``."""
        row: dict[str, Any] = dict.fromkeys(COLUMNS) | {"target": self.target, "verdict": self.verdict} | self.shapes
        if (evidence := self.evidence) and evidence.held_out:
            row |= {"test_words": evidence.held_out.all.words, "rsim": evidence.rsim}
        if evidence and (held_out := evidence.scored):
            score, unlike = held_out.all.score, held_out.without_copies
            row |= {"p_at_1": score.value, "p_at_1_low": score.low, "p_at_1_high": score.high}
            row |= {
                "shuffled_p_at_1": held_out.all.chance.value,
                "p_at_1_without_copies": unlike and unlike.score.value,
            }
            row["copy_p_at_1"] = held_out.copying if evidence.has_dictionary and not evidence.one_language else None
        return row

    def records(self) -> list[dict[str, Any]]:
        return [self.scores()]

    def parts(self, opening: str = "") -> Iterator[Part]:
        yield f"{opening}{self.target}: " + (f"{self.verdict}. {self.meaning}" if self.verdict else "not read.")
        for title, findings in (("Why", self.reasons), ("What would help", self.advice)):
            if findings:
                yield from ("", title)
                yield from findings
        yield from noted(self.notes)
        if not opening:
            yield [[COLUMNS[key] for key in _PRINTED[2:]], [show(self.scores()[key]) for key in _PRINTED[2:]]]

    def to_dict(self) -> dict[str, Any]:
        search, more_text = self.evidence.search if self.evidence else None, self.help.more_text
        return self.scores() | {
            "meaning": self.meaning,
            "reasons": [asdict(reason) for reason in self.reasons],
            "advice": [asdict(advice) for advice in self.advice],
            "method": self.aligned.alignment.method if self.aligned else None,
            "trusted": search.trusted if search else None,
            "health": [asdict(health) for health in self.evidence.health] if self.evidence else None,
            "audit": [asdict(audit) for audit in self.audits],
            "remedies": [asdict(remedy) for remedy in self.help.remedies],
            "seed_curve": [asdict(point) for point in self.help.seed_curve],
            "control": more_text and asdict(more_text.control),
            "p_at_1_fixed_test": more_text and more_text.precision.value,
            "draft": asdict(self.help.draft) if self.help.draft else None,
            "notes": list(self.notes),
        }


@dataclass(frozen=True, eq=False, repr=False)
class CheckResult(Result):
    """The verdicts of ``isocore.check``."""

    source: str
    pairs: tuple[Diagnosis, ...]
    """One for each target."""
    settings: dict[str, Any]
    command: tuple[str, ...]
    """The command line that repeats this. It is empty if an input is one that no command can name."""
    provenance: Provenance

    @property
    def verdict(self) -> Verdict | None:
        """The first target's."""
        return self.pairs[0].verdict

    def records(self) -> list[dict[str, Any]]:
        return [pair.scores() for pair in self.pairs]

    def parts(self) -> Iterator[Part]:
        for pair in self.pairs:
            yield from (*pair.parts(f"{self.source} with "), "")
        places = [list(COLUMNS).index(key) for key in _PRINTED]
        yield [[row[place] for place in places] for row in (list(COLUMNS.values()), *self.shown_rows())]

    def to_dict(self) -> dict[str, Any]:
        """Return the object that ``isocore check --json`` prints."""
        pairs = [pair.to_dict() for pair in self.pairs]
        return {"source": self.source, "pairs": pairs, "settings": self.settings, "provenance": self.provenance}

    def shown_rows(self) -> list[list[str]]:
        """Return ``COLUMNS`` for each target, rounded for reading."""
        rows = ((pair.scores() | {"verdict": pair.verdict or "not read"}).values() for pair in self.pairs)
        return [[cell if isinstance(cell, str) else show(cell) for cell in row] for row in rows]

    def to_csv(self) -> bytes:
        return to_csv(
            [*COLUMNS, "reason"], ([*pair.scores().values(), with_flags(pair.reasons[0].text)] for pair in self.pairs)
        )

    def to_latex(self) -> str:
        """Return a plain ``tabular``, which needs no package."""
        lines = [
            r"\begin{tabular}{ll" + "r" * (len(COLUMNS) - 2) + "}",
            r"\hline",
            " & ".join(COLUMNS.values()) + r" \\",
            r"\hline",
        ]
        for pair, row in zip(self.pairs, self.shown_rows(), strict=True):
            cells = [latex_text(cell) for cell in row]
            if pair.verdict is None:
                cells[2:] = [rf"\multicolumn{{{len(cells) - 2}}}{{p{{9cm}}}}{{{latex_text(pair.reasons[0].text)}}}"]
            lines.append("{}" + " & ".join(cells) + r" \\")  # the braces keep a "[" or "*" from the line break before
        return "\n".join([*lines, r"\hline", r"\end{tabular}", ""])
