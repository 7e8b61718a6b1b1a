"""A user's New Testament among the recorded ones, measured exactly as they were."""

from dataclasses import dataclass

from isocore.core.display.numbers import show
from isocore.diagnosis.remedies.control import TESTAMENTS, recorded_table
from isocore.studies.tables.text_curves import COMPARED_SEEDS, by_word_forms
from isocore.studies.vulic.text_curves import CurveGrid, new_testament
from isocore.word_alignment.bitext import Bitext
from isocore.workspace import Workspace

_SOURCE = "demo/en"  # the recorded study's


@dataclass(frozen=True)
class Testament:
    word_forms: int
    p_at_1_fixed_test: float
    seed_pairs: int

    @classmethod
    def of(cls, bible: Bitext) -> "Testament | None":
        import pandas as pd

        if (verses := new_testament(bible)) is None:
            return None
        rows = CurveGrid(0, ("vecmap",), (COMPARED_SEEDS,)).testament_rows(Workspace().space(_SOURCE), verses)
        (own,) = by_word_forms(pd.DataFrame(rows).assign(language="")).itertuples()
        return cls(int(own.word_forms), own.value, int(own.usable_seeds))

    def __str__(self) -> str:
        recorded = by_word_forms(recorded_table(TESTAMENTS))
        fewer, lower = (
            (recorded["word_forms"] < self.word_forms).sum(),
            (recorded["value"] < self.p_at_1_fixed_test).sum(),
        )
        return (
            f"Its New Testament has {self.word_forms:,} word forms, more than {fewer} of the {len(recorded)} recorded "
            f"ones. Measured as they were, on word links and with {self.seed_pairs:,} seed pairs, it scores "
            f"{show(self.p_at_1_fixed_test)}, which is above {lower} of them."
        )
