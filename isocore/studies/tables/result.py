"""What ``isocore.study`` returns: a study's folder, with its spec and its table."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from isocore.core.arrays import DataFrame
from isocore.core.display.numbers import show
from isocore.core.display.plurals import counted
from isocore.core.display.result import Part, Result
from isocore.core.errors import InputError
from isocore.core.provenance import Provenance
from isocore.core.series import Axis, axis_in
from isocore.studies import STUDIES
from isocore.studies.engine.costs import Cost
from isocore.studies.engine.fixed_test import ALL_WORDS
from isocore.studies.engine.study import Study
from isocore.studies.tables.files import CSV_FILE, TABLE_FILE, stored_provenance
from isocore.studies.tables.migration import with_current_names
from isocore.studies.tables.topics import TopicTable
from isocore.studies.vulic.many_languages import LogFit, fit_log

CONDITIONS = ["normalize", "method", "seed_pairs"]


@dataclass(frozen=True)
class Planned:
    label: str
    done_before: bool
    cost: Cost


@dataclass(frozen=True, eq=False, repr=False)
class StudyResult(Result):
    """A study's spec and table, or after a dry run its plan."""

    folder: Path | None
    """``None`` after a dry run."""
    settings: dict[str, Any]
    """The spec, with every default filled in."""
    cells: tuple[Planned, ...] = ()
    absent: tuple[str, ...] = ()
    """The files that a dry run did without."""
    provenance: Provenance | None = None
    """A table of the first release has none."""

    @property
    def remaining(self) -> Cost:
        """An estimate for the cells that were not done before, one after the other."""
        return sum((cell.cost for cell in self.cells if not cell.done_before), Cost(0, 0))

    @property
    def entry(self) -> Study[Any]:
        return STUDIES[self.settings["study"]]

    @cached_property
    def table(self) -> DataFrame:
        """One row for each measured value. docs/studies.md describes the columns."""
        import pandas as pd

        if self.folder is None:
            return pd.DataFrame()
        table = pd.read_parquet(self.folder / TABLE_FILE)
        return table if stored_provenance(self.folder) else with_current_names(table)

    @cached_property
    def conditions(self) -> dict[str, list[Any]]:
        """The values that each condition takes, in the spec's order."""
        columns = (column for column in (*CONDITIONS, "bin", "split") if column in self.table)
        return {column: self.table[column].dropna().unique().tolist() for column in columns}

    @property
    def axis(self) -> Axis:
        return axis_in(self.table)

    def of_kind(self, *kinds: str) -> "StudyResult":
        """Refuse a study whose table a figure cannot draw."""
        if self.folder is None or self.entry.table not in kinds:
            names = ", ".join(name for name, entry in STUDIES.items() if entry.table in kinds)
            raise InputError(f"`study` must be a finished one of: {names}.")
        return self

    def has(self, measure: str) -> bool:
        return bool(self.table["value"][self.table["measure"] == measure].notna().any())

    def select(self, free: str | None, where: Mapping[str, Any] | None = None) -> DataFrame:
        """Return the rows in which only the condition ``free`` varies, with each run's points numbered.

        The other conditions are as in ``where``, else at their first value. A free method frees the seed pairs.
        """
        table = self.table.assign(point=self.table.groupby("seed")[self.axis.name].rank(method="dense"))
        for column in self.fixed_by(free):
            if (value := (where or {}).get(column, self.conditions[column][0])) not in self.conditions[column]:
                raise InputError(f"In `where`, {column} must be one of {self.conditions[column]}, not {value!r}.")
            table = table[table[column].isna() | (table[column] == value)]
        return table

    def fixed_by(self, free: str | None) -> list[str]:
        return [column for column in self.conditions if column != free and (free, column) != ("method", "seed_pairs")]

    def fits(self, measure: str = "mrr") -> dict[tuple[Any, ...], LogFit | None]:
        """For a study of many languages, return the fit of score to corpus size under each condition."""
        if self.folder is None or self.entry.table != "languages":
            return {}
        rows = self.table[(self.table["measure"] == measure) & (self.table["bin"] == ALL_WORDS)]
        groups = rows.dropna(subset="value").groupby(CONDITIONS, dropna=False)
        return {key: fit_log(group["tokens"].to_numpy(float), group["value"].to_numpy()) for key, group in groups}

    def records(self) -> Any:
        """Return the table or, after a dry run, a row for each cell."""
        return self.table if self.folder else self.to_dict()["cells"]

    def parts(self) -> Iterator[Part]:
        if self.folder is None:
            rows = ([cell.label, "done" if cell.done_before else "to do", *cell.cost.shown()] for cell in self.cells)
            yield [["Cell", "State", "Time", "Memory", "Disk"], *rows]
            yield "To do: about {} of one core, {} for each worker, and {} of disk.".format(*self.remaining.shown())
            yield from [f"Not found, and needed for a real run: {', '.join(self.absent)}"] * bool(self.absent)
            return
        reused = sum(cell.done_before for cell in self.cells)
        yield (
            f"{counted(len(self.cells) - reused, 'cell')} computed, {reused} done before."
            if self.cells
            else self.entry.summary
        )
        counts = self.table.groupby("measure", sort=False)["value"].agg(["count", "min", "max"]).itertuples()
        yield [
            ["Measure", "Values", "Lowest", "Highest"],
            *([key, *map(show, summary)] for key, *summary in counts if summary[0]),
        ]
        yield f"{len(self.table):,} rows in {self.folder / (CSV_FILE if self.cells else TABLE_FILE)}"
        for table in TopicTable.all_in(self.table) if self.entry.table == "topics" else ():
            rows = (list(row.values()) for row in table.rows())
            yield from ("", table.title, [list(table.rows()[0]), *rows], " ".join(table.readings()))
        for (_, method, _), fit in self.fits().items():
            if fit:
                correlations = f"Pearson {show(fit.pearson)}, Spearman {show(fit.spearman)}"
                yield f"{method}: MRR changes by {show(fit.slope)} for ten times the text; {correlations}"

    def to_dict(self) -> dict[str, Any]:
        """Return the object that ``isocore study --json`` prints."""
        fits = [
            {"normalize": normalize, "method": method, "seed_pairs": int(count), **asdict(fit)}
            for (normalize, method, count), fit in self.fits().items()
            if fit
        ]
        return {
            "table": str(self.folder / TABLE_FILE) if self.folder else None,
            "csv": str(self.folder / CSV_FILE) if self.folder else None,
            "rows": len(self.table) if self.folder else None,
            "cells": [
                {"label": cell.label, "done_before": cell.done_before, **_estimate(cell.cost)} for cell in self.cells
            ],
            "estimate": _estimate(self.remaining),
            "absent": list(self.absent),
            "fits": fits or None,
            "settings": self.settings,
            "provenance": self.provenance,
        }


def _estimate(cost: Cost) -> dict[str, int]:
    return {"seconds": round(cost.seconds), "memory_bytes": round(cost.memory), "disk_bytes": round(cost.disk)}
