"""The table for a paper: pairs against methods."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from isocore.alignment import METHODS
from isocore.comparison.pairs import Row, lexicon_title
from isocore.core.display.latex import latex_text

LEVEL = 0.05
_PAIRS_IN_A_TABLE = 15


def tables(records: list[Row], methods: Sequence[str], sentences: Sequence[str]) -> str:
    scored = (row for row in records if row["target"] is not None)
    pairs = [list(rows) for _, rows in groupby(scored, lambda row: (row["source"], row["target"]))]
    marks = " Scores are in percent." + (
        rf" Bold: the best. $^*$: worse than it, $p < {LEVEL}$." * (len(methods) > 1)
        + r" $^\dagger$: found without a dictionary, and not trusted."
        * any(row.get("trusted") is False for row in records)
    )
    lexicons = list(dict.fromkeys(lexicon_title(rows[0]) for rows in pairs))
    numbers = {title: f"$^{{{number}}}$" * (len(lexicons) > 1) for number, title in enumerate(lexicons, 1)}
    legend = "".join(f" {number}{latex_text(title)}." for title, number in numbers.items() if number)
    caption = " ".join(map(latex_text, sentences)) + marks + legend
    header = " & ".join(["Pair", "", *(latex_text(METHODS[name].title) for name in methods), "Chance"])
    lines: list[str] = []
    for start in range(0, max(len(pairs), 1), _PAIRS_IN_A_TABLE):
        lines += [r"\begin{table}", r"\centering\footnotesize", rf"\begin{{tabular}}{{ll{'r' * (len(methods) + 1)}}}"]
        lines += [r"\hline", header + r" \\", r"\hline"]
        for rows in pairs[start : start + _PAIRS_IN_A_TABLE]:
            lines += _latex_rows(rows, numbers[lexicon_title(rows[0])])
        lines += [r"\hline", r"\end{tabular}", rf"\caption{{{'Continued.' if start else caption}}}", r"\end{table}", ""]
    return "\n".join(lines)


def _latex_rows(rows: list[Row], lexicon_number: str) -> Iterator[str]:
    def cell(row: Row, key: str) -> str:
        if row[key] is None:
            return "--"
        value, low, high = (f"{100 * row[key + end]:.1f}" for end in ("", "_low", "_high"))
        if key == "p_at_1":
            value = rf"\textbf{{{value}}}" if row["best"] and len(rows) > 1 else value
            value += "$^*$" * (row["p_value"] is not None and row["p_value"] < LEVEL) + r"$^\dagger$" * (
                row["trusted"] is False
            )
        return rf"{value} {{\tiny[{low}, {high}]}}"

    chance = next((f"{100 * row['shuffled_p_at_1']:.1f}" for row in rows if row["p_at_1"] is not None), "--")
    source, target = latex_text(rows[0]["source"]), latex_text(rows[0]["target"])
    # The braces keep a "[" or "*" from the line break before.
    yield " & ".join([f"{{}}{source}", "P@1", *(cell(row, "p_at_1") for row in rows), chance]) + r" \\"
    yield " & ".join([rf"$\to$ {target}{lexicon_number}", "MRR", *(cell(row, "mrr") for row in rows), ""]) + r" \\[2pt]"
