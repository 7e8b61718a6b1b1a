"""A user's New Testament among the recorded ones, measured exactly as they were."""

from dataclasses import dataclass

from isocore.core.display.numbers import show
from isocore.core.errors import InputError
from isocore.diagnosis.remedies.control import TESTAMENTS, recorded_table
from isocore.studies.tables.text_curves import by_word_forms
from isocore.studies.vulic.text_curves import NewTestament
from isocore.word_alignment.bitext import Bitext


@dataclass(frozen=True)
class Testament:
    word_forms: int
    p_at_1_same_text: float
    seed_pairs: int

    @classmethod
    def of(cls, bible: Bitext) -> "Testament | None":
        if (found := NewTestament.within(bible)) is None:
            return None
        try:
            score = found.on_the_same_text()
        except InputError:  # too few sure links
            return None
        return cls(len(found.verses.target.words), score.precision.value, score.seed_pairs)

    def __str__(self) -> str:
        recorded = by_word_forms(recorded_table(TESTAMENTS))
        fewer = (recorded["word_forms"] < self.word_forms).sum()
        lower = (recorded["value"] < self.p_at_1_same_text).sum()
        return (
            f"Its New Testament has {self.word_forms:,} word forms, more than {fewer} of the {len(recorded)} recorded "
            f"ones. Measured as they were, against English from the same book and with {self.seed_pairs:,} seed pairs "
            f"from word links, its P@1 is {show(self.p_at_1_same_text)}, which is above {lower} of them."
        )
