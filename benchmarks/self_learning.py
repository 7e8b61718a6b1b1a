"""Self-learning from 1,000 seeds and from 25, on 10,000 words, beside VecMap's --semi_supervised. P@1 is by CSLS."""

import re
from collections.abc import Iterator

import numpy as np

import isocore
from benchmarks.data import WORDS, Data
from benchmarks.figure import Figure
from benchmarks.process import median_run, run_isocore, run_process
from benchmarks.seeds import cleaned
from isocore.core.alignment import Alignment, SideMap
from isocore.core.normalize import fit_preprocessing
from isocore.evaluation.bli.ranking import Policy, rank
from isocore.evaluation.bli.scores import score
from isocore.io.vectors import text

# What VecMap's whole run gave, from reference.json and its notes.
_REFERENCE_PRECISION, _REFERENCE_ROUNDS = 0.7374, 577
_QUICK_ROUNDS = 10
_FEW_SEEDS = 25


def run(data: Data) -> Iterator[Figure]:
    seeds = data.folder / "lexicons" / "en-es" / "en-es.train.1000.muse.trans"
    source, target = (data.given(f"vectors/{language}").head(WORDS) for language in ("en", "es"))
    fold, train, test = cleaned(source, target, isocore.read_lexicon(seeds), data)
    command = ["align", data.unpacked("en"), data.unpacked("es"), "--method", "vecmap-self-learning"]
    command += ["--max-words", WORDS, "--retrieval", "csls", "--test", test]
    ours = median_run([*command, "--train", train])
    yield from ours.figures("From 1,000 seeds")
    yield Figure("  P@1", ours.report["p_at_1"], at_least=_REFERENCE_PRECISION - 0.005)

    lines = train.read_text("utf-8").splitlines(keepends=True)
    draws = (np.random.default_rng(seed).choice(lines, _FEW_SEEDS, replace=False).tolist() for seed in range(3))
    for name, few in (("the first", lines[:_FEW_SEEDS]), *(("random", draw) for draw in draws)):
        (path := data.scratch / "few.txt").write_text("".join(few), encoding="utf-8")
        weak = run_isocore(*command, "--train", path)
        title = f"From {name} {_FEW_SEEDS} lines, in {weak.seconds:.0f} s: P@1"
        yield Figure(title, weak.report["p_at_1"], at_least=_REFERENCE_PRECISION - 0.02)

    if not (checkout := data.peers.get("vecmap")):
        return
    files = [data.scratch / name for name in ("en.in", "es.in", "en.out", "es.out")]
    for path, space in zip(files, (source, target), strict=False):
        text.write(path, space.words, space.vectors)
    enough = (lambda log: log.count("ITERATION") >= _QUICK_ROUNDS) if data.quick else None
    script = checkout / "map_embeddings.py"
    peer = run_process(data.peer_python, script, "-v", "--semi_supervised", train, *files, enough=enough)
    rounds = [float(seconds) for seconds in re.findall(r"ITERATION \d+ \((.*)s\)", peer.log)]
    yield from peer.figures(f"VecMap, {len(rounds)} rounds")
    if data.quick:
        seconds = float(np.quantile(rounds, 0.25)) * _REFERENCE_ROUNDS
        yield Figure(f"  seconds for {_REFERENCE_ROUNDS} rounds, at their lower quartile", seconds)
    else:
        seconds, (left, right) = peer.seconds, map(isocore.read_space, files[2:])
        unmoved = SideMap("", fit_preprocessing(left.vectors, "none")[0], np.eye(left.dimension, dtype=np.float32))
        ranking = rank(Alignment(unmoved, unmoved, "", {}), left, right, fold.test, Policy(retrieval="csls"))
        yield Figure("  P@1", score(ranking)["p_at_1"].value, at_most=ours.report["p_at_1"] + 0.005)
    yield Figure("Times faster", seconds / ours.seconds, at_least=500)
