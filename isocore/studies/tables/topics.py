"""Reading the table of a topic study: its scores, and which of its differences are more than noise."""

from dataclasses import dataclass

from isocore.core.arrays import DataFrame
from isocore.core.display.numbers import abbreviate
from isocore.core.settings import one_of
from isocore.evaluation.bli.scores import THIN_BIN, Estimate, with_interval
from isocore.studies.tables.columns import STUDY_MEASURES
from isocore.studies.vulic.published import CONDITIONS, VULIC_TABLE_2, Table2Row
from isocore.studies.vulic.topic_gaps import VARIANTS

_LEMMATIZERS = {"conllu": "the corpus's own annotation", "simplemma": "simplemma", "morfessor": "Morfessor"}


@dataclass(frozen=True, eq=False)
class TopicTable:
    """The rows of one comparison."""

    title: str
    table: DataFrame
    score: str
    """Which MRR it shows."""

    @classmethod
    def all_in(cls, table: DataFrame, score: str | None = None) -> list["TopicTable"]:
        """Split the table of a study of topics by its comparisons."""
        one_of(cls.scores_in(table), score := score or cls.scores_in(table)[0], "score")
        return [cls(title, rows, score) for title, rows in table.groupby("comparison", sort=False)]

    @staticmethod
    def scores_in(table: DataFrame) -> list[str]:
        """Return the kinds of MRR that a study has, the paper's first."""
        return [name for ending in VARIANTS if (table["measure"] == (name := f"mrr{ending}")).any()]

    @property
    def languages(self) -> list[str]:
        return self.table["language"].dropna().unique().tolist()

    @property
    def published(self) -> Table2Row | None:
        """The paper's row for these languages, if ours is counted as theirs is."""
        rows = VULIC_TABLE_2 if self.score == "mrr_per_pair" else ()
        return next((row for row in rows if [row.large, row.small] == self.languages), None)

    def estimates(self, measure: str, language: str | None = None) -> dict[str, Estimate]:
        """Return a measure by condition, leaving out those with too few test words."""
        rows = self._rows(measure, language).dropna(subset="value")
        return {row.condition: Estimate(row.value, row.low, row.high) for row in rows.itertuples()}

    def rows(self) -> list[dict[str, str]]:
        columns = {
            f"{STUDY_MEASURES[self.score].title}, {name}": self.estimates("mrr", name) for name in self.languages
        }
        columns["Gap"] = self.estimates("gap")
        rows = []
        for place, condition in enumerate(CONDITIONS):
            tokens = (abbreviate(self._rows("mrr", name)["tokens"].iloc[place]) for name in self.languages)
            row = {"Condition": condition, "Tokens": " / ".join(tokens)}
            row |= {title: _shown(values.get(condition)) for title, values in columns.items()}
            if paper := self.published:
                row["The paper's gap"] = f"{paper.large_scores[place] - paper.small_scores[place]:z.3f}"
            rows.append(row)
        return rows

    def readings(self) -> list[str]:
        """Say plainly what the intervals allow, and on what they rest."""
        last = self._rows("mrr").tail(2).to_dict("records")
        counts = " and ".join(f"{self._rows('mrr', name)['count'].max():,}" for name in self.languages)
        lemmas = " and ".join(f"{_LEMMATIZERS[row['lemmatizer']]} for {row['language']}" for row in last)
        basis = f"Up to {counts} test words; {last[0]['seed_pairs']:,} seed pairs for every map; lemmas from {lemmas}."
        if not (gaps := self.estimates("gap")):
            return [f"A score needs {THIN_BIN} test words, so no gap is given.", basis]
        ahead = {
            name: [condition for condition, gap in gaps.items() if _sign(gap) == sign] for name, sign in self._leaders()
        }
        changes = self.estimates("gap_change")
        moved = [f"{condition.lower()} ({change.value:+.3f})" for condition, change in changes.items() if _sign(change)]
        return [
            *(f"{name} in {_listed(conditions)}." for name, conditions in ahead.items() if conditions),
            f"The gap differs from that of the full corpora beyond noise: {'; '.join(moved)}."
            if moved
            else "No control changes the gap by more than noise.",
            basis,
        ]

    def _leaders(self) -> list[tuple[str, int]]:
        one, other = self.languages
        return [(f"{one} is ahead beyond noise", 1), (f"{other} is ahead beyond noise", -1), ("The gap is noise", 0)]

    def _rows(self, measure: str, language: str | None = None) -> DataFrame:
        rows = self.table[self.table["measure"] == measure + self.score.removeprefix("mrr")]
        return rows if language is None else rows[rows["language"] == language]


def _listed(conditions: list[str]) -> str:
    if len(conditions) == len(CONDITIONS):
        return "every condition"
    return f"these conditions: {'; '.join(conditions).lower()}"


def _sign(estimate: Estimate) -> int:
    return int(estimate.low > 0) - int(estimate.high < 0)


def _shown(estimate: Estimate | None) -> str:
    return with_interval(estimate) if estimate else "too few test words"
