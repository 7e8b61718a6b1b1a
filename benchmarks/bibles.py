"""A dictionary from two New Testaments and no seeds, beside eflomal, on languages that shaped none of its settings."""

import csv
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from shutil import which

import numpy as np

from benchmarks import testaments
from benchmarks.data import Data
from benchmarks.figure import Figure
from benchmarks.process import run_isocore, run_process

SURE = 0.6


def drafted(data: Data, code: str, *spaces: Path) -> tuple[dict[str, tuple[str, float]], float]:
    """Return each English word's first proposal with its probability, and the whole process's seconds."""
    texts, out = testaments.written(data.folder, code, data.scratch), data.scratch / "draft.csv"
    with data.empty_workspace():
        run = run_isocore("dictionary", *spaces, "--documents", *texts, "--out", out, "--overwrite")
    firsts: dict[str, tuple[str, float]] = {}
    for row in csv.DictReader(out.read_text("utf-8-sig").splitlines()):
        firsts.setdefault(row["source"], (row["target"], float(row["probability"])))
    return firsts, run.seconds


def by_eflomal(data: Data, code: str, program: str) -> tuple[dict[str, str], float]:
    """Return each English word's most linked word, by the defaults and in both directions, and the seconds."""
    verses = testaments.parallel(data.folder, code)
    source, target, forward, backward = (data.scratch / f"eflomal.{name}" for name in ("s", "t", "f", "r"))
    for side, path in enumerate((source, target)):
        path.write_text("".join(" ".join(verse[side]) + "\n" for verse in verses), encoding="utf-8")
    run = run_process(program, "-s", source, "-t", target, "-f", forward, "-r", backward, "--overwrite")
    links = defaultdict[str, Counter[str]](Counter)
    for path in (forward, backward):
        for (english, other), line in zip(verses, path.read_text("utf-8").splitlines(), strict=True):
            for left, right in (map(int, link.split("-")) for link in line.split()):
                links[english[left]][other[right]] += 1
    return {word: linked.most_common(1)[0][0] for word, linked in links.items()}, run.seconds


def run(data: Data) -> Iterator[Figure]:
    """eflomal runs if the peers' Python has it."""
    program = which("eflomal-align", path=Path(data.peer_python).parent)
    means = defaultdict[str, list[float]](list)
    drafted(data, testaments.TUNED_ON[0])  # the aligner is compiled once, and kept
    for code in testaments.LEFT_OUT:
        asked, least, longest = testaments.questions(data.folder, code), None, None
        if program:
            best, seconds = by_eflomal(data, code, program)
            score = float(np.mean([testaments.is_right(best.get(word, ""), right) for word, right in asked.items()]))
            means["eflomal: mean P@1"].append(score)
            least, longest = score - 0.01, seconds / 2
            yield Figure(f"{code}, {len(asked):,} words, by eflomal in {seconds:.0f} s: P@1", score)
        for title, spaces in (("the texts alone", ()), ("with vectors/en", (data.unpacked("en"),))):
            firsts, seconds = drafted(data, code, *spaces)
            targets, chances = zip(*(firsts.get(word, ("", 0)) for word in asked), strict=True)
            hits, sure = np.array(list(map(testaments.is_right, targets, asked.values()))), np.array(chances) >= SURE
            means[f"{title}: mean P@1"].append(hits.mean())
            means[f"{title}: mean share of the words given {SURE} or more"].append(sure.mean())
            yield Figure(f"{code}, {title}: P@1", hits.mean(), at_least=least)
            yield Figure("  seconds", seconds, at_most=None if spaces else longest)
            stated = (
                f"  {sure.mean():.0%} are given {SURE} or more, and {hits[sure].mean():.0%} of those are listed. Stated"
            )
            yield Figure(stated, np.array(chances)[sure].mean(), at_most=hits[sure].mean() + 0.1)
    targets_of = {"the texts alone: mean P@1": 0.54, "with vectors/en: mean P@1": 0.55}
    for name, values in means.items():
        yield Figure(name, float(np.mean(values)), at_least=1 / 3 if "share" in name else targets_of.get(name))
