"""Run the benchmarks: ``python -m benchmarks DATA [NAME ...]``. Exits with 1 if a target is missed."""

import argparse
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import adversarial, auto, halves, measures, training, trust, verdicts

BENCHMARKS = {
    "measures": measures,
    "training": training,
    "halves": halves,
    "auto": auto,
    "adversarial": adversarial,
    "trust": trust,
    "verdicts": verdicts,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("data", type=Path, help="the folder described in docs/benchmarks.md")
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(BENCHMARKS)}; by default all")
    arguments = parser.parse_args()
    missed = False
    for name in arguments.names or BENCHMARKS:
        print(f"\n{name}: {BENCHMARKS[name].__doc__}")
        with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            for figure in BENCHMARKS[name].run(arguments.data.absolute(), Path(scratch)):
                print(f"  {figure}", flush=True)
                missed |= figure.missed
    sys.exit(missed)


if __name__ == "__main__":
    main()
