"""From the lexicons that a user gave, or from none, to the seeds and the test of a check."""

from dataclasses import dataclass

from isocore.core.errors import InputError
from isocore.core.finding import Finding
from isocore.core.lexicon import Lexicon
from isocore.core.space import Space
from isocore.evaluation.audit import Audit, audit, seems_swapped
from isocore.evaluation.protocol import Protocol, from_one_lexicon, from_train_and_test

_MOST_ALIKE = 6_000  # more seeds than this add time, and rare words that say little about the map


@dataclass(frozen=True)
class Lexicons:
    train: Lexicon | None = None
    test: Lexicon | None = None
    whole: Lexicon | None = None
    keep_leakage: bool = False

    @property
    def given(self) -> list[Lexicon]:
        return [lexicon for lexicon in (self.train, self.test, self.whole) if lexicon is not None]


@dataclass(frozen=True)
class Prepared:
    protocol: Protocol | None
    """``None`` if the lexicons leave nothing to fit or to test."""
    audits: tuple[Audit, ...]
    findings: tuple[Finding, ...]


def prepare(source: Space, target: Space, lexicons: Lexicons, seed: int) -> Prepared:
    """A lone lexicon is split, whichever flag named it. One whose columns are swapped is turned round."""
    given, findings = [], []
    for lexicon in lexicons.given:
        if swapped := seems_swapped(lexicon, source, target):
            text = f"{lexicon.name} fits far better with its columns the other way round, so it was used that way."
            findings.append(Finding("columns-swapped", text))
        given.append(lexicon.swapped() if swapped else lexicon)
    audits = tuple(audit(lexicon, source, target) for lexicon in given)
    findings += [finding for own in audits for finding in own.findings]
    try:
        if len(given) == 2:
            protocol = from_train_and_test(source, target, *given, keep_leakage=lexicons.keep_leakage)
        else:
            protocol = from_one_lexicon(source, target, given[0] if given else _spelled_alike(source, target), seed)
    except InputError as error:
        return Prepared(None, audits, (*findings, *[Finding("unusable-lexicon", str(error))] * bool(given)))
    leakage = [Finding("leakage", note) for note in protocol.notes if protocol.overlap]
    return Prepared(protocol, audits, (*findings, *leakage))


def _spelled_alike(source: Space, target: Space) -> Lexicon:
    alike = Lexicon.identical(source, target)
    return Lexicon(alike.pairs[:_MOST_ALIKE], alike.name)
