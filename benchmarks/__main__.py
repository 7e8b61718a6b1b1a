"""Run the benchmarks: ``python -m benchmarks DATA [NAME ...]``. Exits with 1 if a target is missed."""

import argparse
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.data import Data

SPEED = ["measures", "self_learning", "rcsls", "rounds", "kernel", "scaling", "pages"]
OTHERS = [
    "explore",
    "regions",
    "visitors",
    "training",
    "small_corpus",
    "counting",
    "forecast",
    "what_if",
    "estimates",
    "halves",
    "auto",
    "languages",
    "adversarial",
    "trust",
    "verdicts",
    "dictionary",
    "bibles",
    "headwords",
    "refit",
    "questions",
    "width",
    "compare",
    "changes",
    "parallel",
]
PEERS = ("iso-study", "vecmap", "fasttext", "muse")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("data", type=Path, help="the folder described in docs/benchmarks.md")
    parser.add_argument("names", nargs="*", help=f"by default {', '.join(SPEED)}; also {', '.join(OTHERS)}")
    for peer in PEERS:
        parser.add_argument(f"--{peer}", dest=peer, type=Path, metavar="CHECKOUT", help="run this peer too")
    parser.add_argument("--peer-python", default=sys.executable, help="the Python that has what the peers need")
    parser.add_argument("--quick", action="store_true", help="stop VecMap after ten rounds, and extrapolate")
    arguments = parser.parse_intermixed_args()
    if unknown := set(arguments.names) - {*SPEED, *OTHERS}:
        parser.error(f"no benchmark is called {', '.join(unknown)}")
    peers = {peer: path.absolute() for peer in PEERS if (path := getattr(arguments, peer))}

    missed = False
    for name in arguments.names or SPEED:
        benchmark = import_module(f"benchmarks.{name}")
        print(f"\n{name}: {benchmark.__doc__}")
        with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            data = Data(arguments.data.absolute(), Path(scratch), peers, arguments.peer_python, arguments.quick)
            for figure in benchmark.run(data):
                print(f"  {figure}", flush=True)
                missed |= figure.missed
    sys.exit(missed)


if __name__ == "__main__":
    main()
