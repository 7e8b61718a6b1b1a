"""Comparisons of singular values (Dubossarsky et al., 2020)."""

from dataclasses import dataclass

import numpy as np

from isocore.core.arrays import Matrix, Values
from isocore.measures.measure import Cloud, Measure, MeasureSettings, PreparedPair, Score

_NUMERICALLY_ZERO = 1e-6  # relative to the largest value; float32 vectors resolve no less
_BAND = 10_000


def singular_values(vectors: Matrix) -> Values:
    """Return the singular values of the centred matrix, largest first, with rounding noise set to 0."""
    mean = vectors.mean(axis=0, dtype=np.float64)
    if len(vectors) <= vectors.shape[1]:
        centred = vectors - mean
        squares: Values = np.linalg.eigvalsh(centred @ centred.T)[len(vectors) > 1 :]  # centring takes one away
    else:
        bands = (vectors[start : start + _BAND] - mean for start in range(0, len(vectors), _BAND))
        squares = np.linalg.eigvalsh(sum(band.T @ band for band in bands))
    values = np.sqrt(np.maximum(squares[::-1], 0))
    return np.where(values > _NUMERICALLY_ZERO * values[0], values, 0)


def spectrum(cloud: Cloud) -> Values:
    return singular_values(cloud.vectors)


def effective_rank(values: Values) -> int:
    """Return ``⌊exp H⌋``, with ``H`` the entropy of the singular values scaled to sum to 1."""
    shares = values[values > 0] / values.sum()
    return int(np.exp(-np.sum(shares * np.log(shares))) + 1e-9) if len(shares) else 0


@dataclass(frozen=True, eq=False)
class SingularValues:
    source: Values
    target: Values

    def scores(self) -> dict[str, float | None]:
        """Return SVG, COND-HM and ECOND-HM. One that would take the logarithm of 0, or divide by it, is ``None``."""
        count = min(len(self.source), len(self.target))
        left, right = self.source[:count], self.target[:count]
        ranks = effective_rank(self.source), effective_rank(self.target)
        return {
            "svg": float(np.sum(np.log(left / right) ** 2)) if left[-1] and right[-1] else None,
            "cond_hm": self._harmonic_condition(-1, -1),
            "econd_hm": self._harmonic_condition(ranks[0] - 1, ranks[1] - 1),
            "source_effective_rank": ranks[0],
            "target_effective_rank": ranks[1],
        }

    def _harmonic_condition(self, left: int, right: int) -> float | None:
        if not (self.source[left] and self.target[right]):
            return None
        return float(2 / (self.source[left] / self.source[0] + self.target[right] / self.target[0]))


def _compute(prepared: PreparedPair, settings: MeasureSettings) -> SingularValues:
    source, target = prepared.heads(len(prepared.source))
    return SingularValues(source.once(spectrum), target.once(spectrum))


SINGULAR = Measure(
    compute=_compute,
    scores={
        "svg": Score("Singular value gap", "lower", "SVG: the summed squared differences of their logarithms."),
        "cond_hm": Score(
            "Condition number", "lower", "COND-HM: how sensitive the two spaces are to noise, as a harmonic mean."
        ),
        "econd_hm": Score(
            "Effective condition number", "lower", "ECOND-HM: the same with each spectrum cut at its effective rank."
        ),
    },
)
