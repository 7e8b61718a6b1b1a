"""RCSLS beside fastText's align.py, which scores by cosine."""

import re
from collections.abc import Iterator

from benchmarks.data import Data
from benchmarks.figure import Figure
from benchmarks.process import median_run, run_isocore, run_process
from benchmarks.seeds import cleaned

_REFERENCE_BY_CSLS = 0.7612


def run(data: Data) -> Iterator[Figure]:
    _, train, test = cleaned(data.given("vectors/en"), data.given("vectors/es"), data.lexicons("es")[0], data)
    source, target = data.unpacked("en"), data.unpacked("es")
    command = ["align", source, target, "--method", "rcsls", "--train", train, "--test", test]
    ours = median_run(command)
    yield from ours.figures("isocore", megabytes=1_000)
    yield Figure("  P@1", ours.report["p_at_1"])
    yield Figure("  P@1 by CSLS", run_isocore(*command, "--retrieval", "csls").report["p_at_1"], _REFERENCE_BY_CSLS)
    if checkout := data.peers.get("fasttext"):
        flags = ["--src_emb", source, "--tgt_emb", target, "--dico_train", train, "--dico_test", test]
        peer = run_process(data.peer_python, checkout / "alignment" / "align.py", *flags, "--center", "--lr", 25)
        yield from peer.figures("fastText")
        yield Figure("  P@1", float(re.findall(r"final. NN = (\S+)", peer.output)[0]), at_most=ours.report["p_at_1"])
        yield Figure("Times faster", peer.seconds / ours.seconds, at_least=12)
