"""Reading a table of the first release, which gave the plain names of scores to variants of them."""

from isocore.core.arrays import DataFrame
from isocore.evaluation.bli.scores import THIN_BIN

_NAMES = {name: f"{name}_fixed_test" for name in ("mrr", "p_at_1", "gap", "gap_change")} | {"rsim": "rsim_shared"}


def with_current_names(table: DataFrame) -> DataFrame:
    """Rename the variants. The plain MRR and P@1 of a curve are those on its fixed test, divided by the coverage."""
    import pandas as pd

    if "source_variant" in table:  # its scores were the plain ones
        return table
    renamed = table.assign(measure=table["measure"].replace(_NAMES))
    if "comparison" in table:
        return renamed
    place = [column for column in table if column not in ("measure", "value", "count")]
    coverage = table[table["measure"] == "coverage"].rename(columns={"value": "share"})[[*place, "share"]]
    plain = table[table["measure"].isin(["mrr", "p_at_1"])].merge(coverage, on=place)
    plain["count"] = (plain["count"] * plain["share"].fillna(1)).round().astype("Int64")
    plain["value"] = (plain["value"] / plain.pop("share")).where(plain["count"] >= THIN_BIN)
    return pd.concat([renamed, plain], ignore_index=True)
