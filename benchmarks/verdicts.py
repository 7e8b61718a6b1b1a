"""The time of ``isocore check``, and where real pairs lie between the verdict's thresholds."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median

import isocore
from benchmarks.figure import Figure, run_isocore, unpacked
from benchmarks.pairs import LEXICONS, Data
from isocore import Lexicon, Space


def placed(name: str, source: Space, target: Space, lexicons: tuple[Lexicon, ...] = ()) -> Figure:
    train, test = lexicons or (None, None)
    pair = isocore.check(source, target, train=train, test=test, remedies=False).pairs[0]
    assert pair.evidence
    health, scores = pair.evidence.health[1], pair.scores()
    search = "" if lexicons or not pair.evidence.search else f", search {pair.evidence.search.evidence[0].value:.2f}"
    facts = f"RSIM {scores['rsim'] or 0:z.2f}, shuffled {scores['shuffled_p_at_1'] or 0:.3f}"
    return Figure(
        f"{name}: {pair.verdict}, {facts}, directions {health.direction_share:.2f}{search}; P@1", scores["p_at_1"] or 0
    )


def run(data: Path, scratch: Path) -> Iterator[Figure]:
    files = [unpacked(data / "vectors" / f"{language}.vec.xz", scratch) for language in ("en", "es")]
    train, test = (data / "lexicons" / name for name in LEXICONS["es"])
    runs = [run_isocore("check", *files, "--train", train, "--test", test) for _ in range(3)]
    yield Figure(
        f"check en es ({runs[0].report['pairs'][0]['verdict']}): seconds",
        median(run.seconds for run in runs),
        at_most=15,
    )
    yield Figure("  peak MB", max(run.megabytes for run in runs))

    spaces = Data(data, scratch)
    english, novels = spaces.given("vectors/en"), spaces.novels("en")
    pairs = {
        "vectors en-es": (english, spaces.given("vectors/es"), "es"),
        "vectors en-ja": (english, spaces.given("vectors/ja"), "ja"),
        "novels en-es": (novels, spaces.novels("es"), "es"),
    }
    for name, (source, target, language) in pairs.items():
        yield placed(name, source, target, spaces.lexicons(language))
        yield placed(f"{name}, no dictionary", source, target)
    for size in (2_000_000, 1_000_000, 500_000, 250_000):
        yield placed(f"novels, {size:,} of es", novels, spaces.novels("es", size), spaces.lexicons("es"))
