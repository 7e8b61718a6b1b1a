"""Reading the table of an algorithm study: each run's final scores, and the GAN's traces."""

from dataclasses import dataclass
from functools import lru_cache

from isocore.core.alignment import Trace
from isocore.core.arrays import DataFrame
from isocore.core.settings import choose
from isocore.studies.hartmann.trials import PATH_PREFIX
from isocore.studies.tables.result import StudyResult

PAIR = ["source_variant", "target_variant"]
GAME = "adversarial"


@dataclass(frozen=True, eq=False)
class AlgorithmTable:
    """The rows of one split of a study."""

    table: DataFrame

    @classmethod
    @lru_cache(maxsize=8)
    def of(cls, study: StudyResult, split: str | None = None) -> "AlgorithmTable":
        splits = dict(list(study.of_kind("algorithms").table.groupby("split", sort=False)))
        return cls(choose(splits, split or next(iter(splits)), "split"))

    @property
    def pairs(self) -> list[tuple[str, str]]:
        return list(self.table[PAIR].drop_duplicates().itertuples(index=False, name=None))

    def space_names(self, pair: tuple[str, str]) -> tuple[str, str]:
        first = self._of(pair).iloc[0]
        return first["source"], first["target"]

    def runs(self) -> DataFrame:
        """Return a row for each run, with a column for each of its final measures."""
        final = self.table[self.table["step"].isna() & self.table["method"].notna()]
        keys = ["method", "normalize", *PAIR, "tokens", "seed"]
        return final.set_index([*keys, "measure"])["value"].unstack(sort=False).reset_index()

    def traces(self, pair: tuple[str, str], normalize: str, *, path: bool = False) -> dict[int, Trace]:
        """Return by seed the GAN's traces, or the paths from its maps to the supervised one."""
        rows = self._of(pair)
        rows = rows[(rows["method"] == GAME) & (rows["normalize"] == normalize) & rows["step"].notna()]
        rows = rows[rows["measure"].str.startswith(PATH_PREFIX) == path]
        return {
            int(seed): {"step": sorted(set(run["step"].tolist()))}
            | {name.removeprefix(PATH_PREFIX): values.tolist() for name, values in run.groupby("measure")["value"]}
            for seed, run in rows.groupby("seed")
        }

    def geometry(self) -> DataFrame:
        """Return each variant's measures as trained; ``step`` is the last rank of a band, or missing for all words."""
        rows = self.table[self.table["measure"].isin(["mean_inner_product", "mean_cosine"])]
        return rows.drop_duplicates(["target_variant", "measure", "step"])

    def centroid_cosine(self, pair: tuple[str, str]) -> float:
        rows = self._of(pair)
        return float(rows["value"][rows["measure"] == "centroid_cosine"].iloc[0])

    def _of(self, pair: tuple[str, str]) -> DataFrame:
        return self.table[(self.table[PAIR[0]] == pair[0]) & (self.table[PAIR[1]] == pair[1])]
