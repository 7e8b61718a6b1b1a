"""``isocore measure`` on the full English and Spanish vectors, as a whole process."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.figure import Figure, run_isocore, unpacked

_REPEATS = 5


def run(data: Path, scratch: Path) -> Iterator[Figure]:
    spaces = [unpacked(data / "vectors" / f"{language}.vec.xz", scratch) for language in ("en", "es")]
    command = ["measure", *spaces, "--lexicon", data / "lexicons" / "en-es" / "rsim-1000.tsv"]
    for title, flags in (("Every measure", []), ("EVS, GH and RSIM", ["--only", "evs,gh,rsim"])):
        runs = [run_isocore(*command, *flags) for _ in range(_REPEATS)]
        yield Figure(f"{title}: seconds, median of {_REPEATS}", median(run.seconds for run in runs), at_most=5)
        yield Figure(f"{title}: peak MB", max(run.megabytes for run in runs), at_most=600)
    for key in ("evs_smallest", "gh", "rsim"):
        yield Figure(key, runs[0].report[key])
