"""The table for a paper: pairs against methods."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from isocore.alignment import METHODS
from isocore.comparison.rows import PairRow
from isocore.core.display.latex import latex_text

LEVEL = 0.05
_PAIRS_IN_A_TABLE = 10


def tables(records: Sequence[PairRow], methods: Sequence[str], sentences: Sequence[str]) -> str:
    pairs = [list(rows) for _, rows in groupby(records, lambda row: (row.source, row.target))]
    marks = " Scores are in percent." + (
        rf" Bold: the best. $^*$: worse than it, $p < {LEVEL}$." * (len(methods) > 1)
        + r" $^\dagger$: found without a dictionary, and not trusted."
        * any(row.forward.trusted is False for row in records)
    )
    lexicons = list(dict.fromkeys(rows[0].lexicon_title for rows in pairs))
    numbers = {title: f"$^{{{number}}}$" * (len(lexicons) > 1) for number, title in enumerate(lexicons, 1)}
    legend = "".join(f" {number}{latex_text(title)}." for title, number in numbers.items() if number)
    caption = " ".join(map(latex_text, sentences)) + marks + legend
    header = " & ".join(["Pair", "", *(latex_text(METHODS[name].title) for name in methods), "Chance"])
    lines: list[str] = []
    for start in range(0, max(len(pairs), 1), _PAIRS_IN_A_TABLE):
        lines += [r"\begin{table}", r"\centering\footnotesize", rf"\begin{{tabular}}{{ll{'r' * (len(methods) + 1)}}}"]
        lines += [r"\hline", header + r" \\", r"\hline"]
        for rows in pairs[start : start + _PAIRS_IN_A_TABLE]:
            lines += _latex_rows(rows, numbers[rows[0].lexicon_title])
        lines += [r"\hline", r"\end{tabular}", rf"\caption{{{'Continued.' if start else caption}}}", r"\end{table}", ""]
    return "\n".join(lines)


def _latex_rows(rows: list[PairRow], lexicon_number: str) -> Iterator[str]:
    def cell(row: PairRow, key: str) -> str:
        if (estimate := getattr(row.forward, key)) is None:
            return "--"
        value, low, high = map(_percent, (estimate.value, estimate.low, estimate.high))
        if key == "p_at_1":
            value = rf"\textbf{{{value}}}" if row.best and len(rows) > 1 else value
            value += "$^*$" * (row.p_value is not None and row.p_value < LEVEL)
            value += r"$^\dagger$" * (row.forward.trusted is False)
        return rf"{value} {{\tiny[{low}, {high}]}}"

    chance = next((_percent(level) for row in rows if (level := row.chance("p_at_1")) is not None), "--")
    source, target = latex_text(rows[0].source), latex_text(rows[0].target)
    # The braces keep a "[" or "*" from the line break before.
    yield " & ".join([f"{{}}{source}", "P@1", *(cell(row, "p_at_1") for row in rows), chance]) + r" \\"
    last = [rf"$\to$ {target}{lexicon_number}", "MRR", *(cell(row, "mrr") for row in rows), ""]
    if back := list(filter(None, (row.reversed() for row in rows))):
        yield " & ".join(last) + r" \\"
        last = ["", "P@1 back", *(cell(row, "p_at_1") for row in back), ""]
    yield " & ".join(last) + r" \\[2pt]"


def _percent(share: float) -> str:
    """Return a score in percent, with the digits that it has as a fraction elsewhere."""
    return f"{100 * round(share, 3):.1f}"
