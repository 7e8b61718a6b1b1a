"""Each algorithm, with its default settings, on two halves of the English novels: do the two spaces align?"""

from collections.abc import Iterator

from benchmarks.data import Data
from benchmarks.figure import Figure
from benchmarks.pairs import Pair
from isocore import Space
from isocore.studies.engine.runs import SpaceSpec, Training, run_for
from isocore.training import ALGORITHMS, Half


def trained_half(data: Data, algorithm: str, half: Half) -> Space:
    side = SpaceSpec(corpus="corpora/novels.en.txt.xz", half=half)
    training = Training(algorithm=algorithm, settings={"tokenizer": "as-is"})
    return data.trained(run_for(f"{algorithm}-{half}", side, training, data.inputs, "ab".index(half)))


def run(data: Data) -> Iterator[Figure]:
    for algorithm in reversed(ALGORITHMS):
        pair = Pair.hidden(algorithm, trained_half(data, algorithm, "a"), trained_half(data, algorithm, "b"))
        yield Figure(f"{algorithm}: P@1 between the halves", pair.supervised, at_least=0.7)
