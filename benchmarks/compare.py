"""compare on the eight spaces of DATA/algorithms, against an align and a measure command for each of the 28 pairs."""

from collections.abc import Iterator
from itertools import combinations

from benchmarks.data import Data
from benchmarks.figure import Figure
from benchmarks.process import run_isocore
from isocore import Lexicon, read_space


def run(data: Data) -> Iterator[Figure]:
    """Both take the same measures, and the same words as their lexicon."""
    files, apart, gap = sorted((data.folder / "algorithms").glob("*.vec.xz")), 0.0, 0.0
    together, spaces = run_isocore("compare", *files), {file: read_space(file) for file in files}
    for (one, other), row in zip(combinations(files, 2), together.report["pairs"], strict=True):
        lines = (f"{word}\t{word}\n" for word, _ in Lexicon.stand_in(spaces[one], spaces[other]).pairs)
        (lexicon := data.scratch / "alike.tsv").write_text("".join(lines), encoding="utf-8")
        aligned = run_isocore("align", one, other, "--lexicon", lexicon)
        measured = run_isocore("measure", one, other, "--only", "rsim,overlap,cka")
        apart += aligned.seconds + measured.seconds
        gap = max(gap, abs(aligned.report["p_at_1"] - row["p_at_1"]), abs(measured.report["rsim"] - row["rsim"]))
    yield Figure(f"{together.seconds:.1f} s against {apart:.0f} s", together.seconds / apart, at_most=1 / 3)
    yield Figure("  largest difference in P@1 or RSIM", gap, at_most=0.005)
