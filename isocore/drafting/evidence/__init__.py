"""The kinds of evidence that a word translates another. Their names are the draft's columns."""

from isocore.drafting.evidence.base import EvidenceKind
from isocore.drafting.evidence.forms import FormEvidence
from isocore.drafting.evidence.frequency import FrequencyEvidence
from isocore.drafting.evidence.map import MapEvidence
from isocore.drafting.evidence.parallel import ParallelEvidence
from isocore.drafting.evidence.spelling import SpellingEvidence

EVIDENCE: dict[str, type[EvidenceKind]] = {
    "map": MapEvidence,
    "forms": FormEvidence,
    "spelling": SpellingEvidence,
    "frequency": FrequencyEvidence,
    "parallel": ParallelEvidence,
}
