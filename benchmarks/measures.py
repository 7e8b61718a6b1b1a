"""``isocore measure`` on the full English and Spanish vectors, beside iso-study's three scripts."""

import re
from collections.abc import Iterator

from benchmarks.data import Data
from benchmarks.figure import Figure
from benchmarks.process import median_run, run_process

_SCRIPTS = {"evs_smallest": "evs_script.py", "gh": "gh_script.py", "rsim": "rsim_script.py"}


def run(data: Data) -> Iterator[Figure]:
    files = data.unpacked("en"), data.unpacked("es"), data.folder / "lexicons" / "en-es" / "rsim-1000.tsv"
    command = ["measure", *files[:2], "--lexicon", files[2]]
    every, ours = median_run(command, 5), median_run([*command, "--only", "evs,gh,rsim"], 5)
    yield Figure("Every measure: seconds", every.seconds, at_most=5)
    yield Figure("  peak MB", every.megabytes, at_most=600)
    yield from ours.figures("EVS, GH and RSIM")
    for key in _SCRIPTS:
        yield Figure(f"  {key}", ours.report[key])
    if not (checkout := data.peers.get("iso-study")):
        return
    seconds = 0.0
    for key, script in _SCRIPTS.items():
        peer = run_process(data.peer_python, checkout / "scripts" / script, *files)
        seconds += peer.seconds
        yield from peer.figures(f"iso-study's {script}")
        value = float(re.findall(r"\d+\.\d+", peer.output)[0])
        yield Figure(f"  {key}", value, at_least=0.995 * ours.report[key], at_most=1.005 * ours.report[key])
    yield Figure("Times faster", seconds / ours.seconds, at_least=150)
