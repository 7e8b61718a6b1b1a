"""From a small text to a verdict, as two commands: the small preset's own engine against the fastText library."""

from collections.abc import Iterator

import isocore
from benchmarks.data import Data
from benchmarks.dictionary import PAIRS, documents
from benchmarks.figure import Figure
from benchmarks.process import run_isocore

_TIMED = "small/bible.ta"
_SAME_SCORE = 0.03


def run(data: Data) -> Iterator[Figure]:
    """The library trained the spaces in DATA/small from the same texts."""
    english = data.unpacked("en")
    for name, files, *_ in (pair for pair in PAIRS if pair[2]):
        texts, (train, test) = documents(data, name), (data.folder / "lexicons" / file for file in files)
        waits, verdicts = [], []
        for engine in ("fasttext", "numba") if name == _TIMED else ("numba",):
            out = data.scratch / engine
            options = "--preset", "small", "--dim", "50", "--engine", engine, "--overwrite"
            trained = run_isocore("train", texts[1], *options, "--out", out)
            lexicons = "--train", train, "--test", test
            checked = run_isocore("check", english, out / "final.vec", *lexicons, "--no-remedies")
            waits.append(trained.seconds + checked.seconds)
        if name == _TIMED:
            yield Figure(f"{name}: {waits[1]:.1f} s against {waits[0]:.1f} s", waits[1] / waits[0], at_most=1 / 3)
        scores, source = [], data.given("vectors/en")
        for target in (data.given(name), isocore.read_space(out / "final.vec")):
            verdicts.append(isocore.check(source, target, train=train, test=test, remedies=False).pairs[0].verdict)
            scores.append(isocore.dictionary(source, target, train=train, test=test, documents=texts, words=1).p_at_1)
        yield Figure(f"{name}: {verdicts[1]}, and {verdicts[0]} by the library", len(set(verdicts)), at_most=1)
        yield Figure(f"  the draft's P@1, against {scores[0]:.3f}", scores[1], at_least=scores[0] - _SAME_SCORE)
