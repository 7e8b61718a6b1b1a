"""Linear centred kernel alignment of paired words."""

from dataclasses import dataclass

import numpy as np

from isocore.core.arrays import Matrix
from isocore.measures.measure import Comparison, Measure, MeasureSettings, Score


@dataclass(frozen=True)
class KernelAlignment:
    value: float | None

    def scores(self) -> dict[str, float | None]:
        return {"cka": self.value}


def linear_cka(source: Matrix, target: Matrix) -> float | None:
    """Return ``‖XᵀY‖² / (‖XᵀX‖ ‖YᵀY‖)`` for the centred matrices, whose rows are paired."""
    left, right = (side - side.mean(axis=0, dtype=np.float64) for side in (source, target))
    scale = np.linalg.norm(left.T @ left) * np.linalg.norm(right.T @ right)
    return float(np.linalg.norm(left.T @ right) ** 2 / scale) if scale else None


def _compute(comparison: Comparison, settings: MeasureSettings) -> KernelAlignment:
    source, target = comparison.paired()
    return KernelAlignment(linear_cka(source.vectors, target.vectors))


CKA = Measure(
    compute=_compute,
    scores={
        "cka": Score(
            "CKA",
            "higher",
            "Linear centred kernel alignment of the paired words. 1 for a rotated copy; above 0 even by chance.",
        )
    },
    needs_pairs=True,
)
