"""Rounds a second of the GAN's paper preset, beside MUSE on the CPU."""

import re
from collections.abc import Iterator
from statistics import median

from benchmarks.data import Data
from benchmarks.figure import Figure
from benchmarks.process import run_isocore, run_process

_ROUNDS = 1_000
_WORDS_A_ROUND = 64
_PEER_REPORTS = 6


def run(data: Data) -> Iterator[Figure]:
    source, target = data.unpacked("en"), data.unpacked("es")
    command = ["align", source, target, "--method", "adversarial", "--preset", "paper", "--set", "epochs=1"]
    command += ["--set", "refinements=0", "--set", f"report_rounds={_ROUNDS}"]
    # The difference of two runs leaves out loading and scoring, as MUSE's own rate does.
    short, long = (run_isocore(*command, "--set", f"rounds={rounds}") for rounds in (1, _ROUNDS))
    ours = (_ROUNDS - 1) / (long.seconds - short.seconds)
    yield Figure("isocore: rounds a second", ours)
    yield Figure("  peak MB", long.megabytes)
    if checkout := data.peers.get("muse"):
        flags = ["--src_emb", source, "--tgt_emb", target, "--cuda", False, "--exp_path", data.scratch]
        flags += ["--dis_most_frequent", len(data.given("vectors/es"))]
        script = checkout / "unsupervised.py"
        peer = run_process(data.peer_python, script, *flags, enough=lambda log: log.count("samples/s") > _PEER_REPORTS)
        rate = median(int(words) for words in re.findall(r"(\d+) samples/s", peer.log)[1:]) / _WORDS_A_ROUND
        yield Figure("MUSE: rounds a second", rate)
        yield Figure("  peak MB", peer.megabytes)
        yield Figure("Times as many", ours / rate, at_least=1.5)
