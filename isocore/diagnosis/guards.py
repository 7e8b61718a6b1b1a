"""The checks of a pair and its lexicons with which ``check``, ``align`` and ``measure`` all begin."""

from dataclasses import dataclass, replace
from functools import partial

from isocore.core.display.finding import Finding
from isocore.core.errors import InputError
from isocore.core.kernel.cores import side_by_side
from isocore.core.lexicon import Lexicon
from isocore.core.pieces import piece_marker
from isocore.core.space import Space
from isocore.diagnosis.health import Health, examine
from isocore.evaluation.lexicon_audit import Audit, affix_finding, audit, oriented


@dataclass(frozen=True)
class Lexicons:
    train: Lexicon | None = None
    test: Lexicon | None = None
    unsplit: Lexicon | None = None

    @property
    def given(self) -> list[Lexicon]:
        return [lexicon for lexicon in (self.train, self.test, self.unsplit) if lexicon is not None]


@dataclass(frozen=True, eq=False)
class GuardedPair:
    """Two spaces without their rows of zeros, and their lexicons the way round that fits them."""

    source: Space
    target: Space
    lexicons: Lexicons
    health: tuple[Health, Health]
    audits: tuple[Audit, ...]
    findings: tuple[Finding, ...]
    """About the lexicons, or about the words that stand in for one."""

    @classmethod
    def of(cls, source: Space, target: Space, lexicons: Lexicons, normalize: str, drop_affixes: bool) -> "GuardedPair":
        if drop_affixes:
            source, target = source.without_affixes(), target.without_affixes()
        left, right = side_by_side([partial(examine, space, normalize) for space in (source, target)])
        health = left, right
        source, target = source.without_zero_rows(), target.without_zero_rows()
        findings = []

        def turned(lexicon: Lexicon | None) -> Lexicon | None:
            if lexicon is None or (fitting := oriented(lexicon, source, target)) is lexicon:
                return lexicon
            text = f"{lexicon.name} fits far better with its columns the other way round, so it was used that way."
            findings.append(Finding("columns-swapped", text))
            return fitting

        lexicons = replace(lexicons, **{role: turned(lexicon) for role, lexicon in vars(lexicons).items()})
        audits = tuple(audit(lexicon, source, target) for lexicon in lexicons.given)
        findings += [finding for audited in audits for finding in audited.findings]
        findings += filter(None, (_raw_tokens(source, target), _raw_tokens(target, source)))
        if not lexicons.given:
            findings += filter(None, (affix_finding(source, target.words), affix_finding(target, source.words)))
        return cls(source, target, lexicons, health, audits, tuple(findings))

    @property
    def reading_notes(self) -> tuple[str, ...]:
        """What the readers had to say, each note under its file's name."""
        inputs: list[Space | Lexicon] = [self.source, self.target, *self.lexicons.given]
        return tuple(dict.fromkeys(f"{given.name}: {note}" for given in inputs for note in given.notes))

    @property
    def warnings(self) -> tuple[str, ...]:
        """All that there is to say, for a command that gives no verdict with reasons."""
        defects = (defect for health in self.health for defect in health.defects())
        return (*self.reading_notes, *dict.fromkeys(finding.text for finding in (*defects, *self.findings)))

    def require_vectors(self) -> None:
        for space in (self.source, self.target):
            if not space:
                raise InputError(f"Every vector of {space.name} is all zeros, so there is nothing to align.")

    def require_translations(self) -> None:
        """Refuse a lexicon of which nothing can be used, with all that is known about why."""
        if empty := next((audited for audited in self.audits if not audited.usable), None):
            causes = (
                finding.text for finding in empty.findings if finding.code not in ("dropped-pairs", "too-few-pairs")
            )
            spaces = f"{self.source.name} and {self.target.name}"
            raise InputError(" ".join([f"{empty.name}: no pair has its words in both {spaces}.", *causes]))


def _raw_tokens(space: Space, other: Space) -> Finding | None:
    if not (marker := piece_marker(space.words)):
        return None
    example = next(word for word in space.words[len(space) // 2 :] + space.words if marker in word)
    harm = "" if marker == piece_marker(other.words) else ", so pieces of words get paired with whole words"
    text = f'The rows of {space.name} are a tokeniser\'s raw tokens, such as "{example}"{harm}.'
    return Finding("raw-tokens", f"{text} To keep the whole words alone, use `drop_affixes=True`.")
