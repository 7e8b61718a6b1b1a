"""The GAN's default preset, with the words hidden and the target turned: P@1 after refinement."""

from collections.abc import Iterator

from benchmarks.data import Data
from benchmarks.figure import Figure


def run(data: Data) -> Iterator[Figure]:
    sgns, *others = data.given_pairs()
    runs = [sgns.align("adversarial", seed=seed) for seed in range(5)]
    scores = [result.p_at_1 or 0.0 for result, _ in runs]
    listed = ", ".join(f"{score:.3f}" for score in scores)
    yield Figure(f"{sgns.name}: seeds over 0.9 ({listed})", sum(score > 0.9 for score in scores), at_least=4)
    yield Figure("  seconds, the slowest", max(seconds for _, seconds in runs), at_most=60)
    for pair in others:
        result = pair.align("adversarial")[0]
        yield Figure(f"{pair.name}: {'trusted' if result.trusted else 'not trusted'}", result.p_at_1 or 0.0)
