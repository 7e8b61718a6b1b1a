"""The time of ``isocore check``, and where real pairs lie between the verdict's thresholds."""

from collections.abc import Iterator

import isocore
from benchmarks.data import Data
from benchmarks.figure import Figure
from benchmarks.process import median_run
from isocore import Lexicon, Space


def placed(name: str, source: Space, target: Space, lexicons: tuple[Lexicon, ...] = ()) -> Figure:
    train, test = lexicons or (None, None)
    pair = isocore.check(source, target, train=train, test=test, remedies=False).pairs[0]
    assert pair.evidence
    health, scores = pair.evidence.health[1], pair.scores()
    search = "" if lexicons or not pair.evidence.search else f", lead {pair.evidence.search.evidence[1].value:.2f}"
    facts = f"RSIM {scores['rsim'] or 0:z.2f}, chance {scores['shuffled_p_at_1'] or 0:.3f}"
    return Figure(
        f"{name}: {pair.verdict}, {facts}, directions {health.direction_share:.2f}{search}; P@1", scores["p_at_1"] or 0
    )


def run(data: Data) -> Iterator[Figure]:
    train, test = data.lexicon_files("es")
    timed = median_run(["check", data.unpacked("en"), data.unpacked("es"), "--train", train, "--test", test])
    yield Figure(f"check en es ({timed.report['pairs'][0]['verdict']}): seconds", timed.seconds, at_most=15)
    yield Figure("  peak MB", timed.megabytes)

    english, novels = data.given("vectors/en"), data.recorded("es-size/source")
    pairs = {
        "vectors en-es": (english, data.given("vectors/es"), "es"),
        "vectors en-ja": (english, data.given("vectors/ja"), "ja"),
        "novels en-es": (novels, data.recorded("es-size/target-seed0"), "es"),
    }
    for name, (source, target, language) in pairs.items():
        yield placed(name, source, target, data.lexicons(language))
        yield placed(f"{name}, no dictionary", source, target)
    snapshots = (f"es-duration/target-seed0-{tokens}" for tokens in ("10M", "3M", "1M"))
    for name in (*snapshots, "es-size/target-seed0-sample500k"):
        yield placed(name, novels, data.recorded(name), data.lexicons("es"))
