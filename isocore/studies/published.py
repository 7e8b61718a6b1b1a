"""Figures that the two papers print, to be shown beside ours."""

from dataclasses import dataclass

from isocore.core.numbers import abbreviate

CONDITIONS = ("Full", "Random sample", "Topic-matched sample", "Topic-matched, lemmatised")


@dataclass(frozen=True)
class Comparison:
    """MRR from English under each of ``CONDITIONS``: into a language with much text, and into one with little."""

    large: str
    small: str
    tokens: int
    """The size of the samples."""
    large_scores: tuple[float, ...]
    small_scores: tuple[float, ...]


VULIC_TABLE_2 = (
    Comparison("Spanish", "Quechua", 409_000, (0.572, 0.037, 0.081, 0.052), (0.066, 0.054, 0.060, 0.041)),
    Comparison("Bengali", "Urdu", 3_800_000, (0.118, 0.076, 0.108, 0.072), (0.132, 0.093, 0.112, 0.070)),
    Comparison("Bengali", "Tamil", 8_100_000, (0.253, 0.193, 0.196, 0.152), (0.152, 0.124, 0.131, 0.121)),
    Comparison("Spanish", "Basque", 14_300_000, (0.757, 0.662, 0.663, 0.533), (0.466, 0.411, 0.420, 0.404)),
    Comparison("Spanish", "Galician", 26_100_000, (0.757, 0.680, 0.669, 0.619), (0.689, 0.663, 0.671, 0.596)),
)

# From Tables 3 and 4 and section 4.4.
VULIC_RSIM = 0.652
VULIC_MRR_BY_FREQUENCY = {"Frequent": 0.759, "Middling": 0.685, "Rare": 0.658}
VULIC_EARLY_GH = {"none": 3.03, "unit-center-unit": 0.22}
VULIC_TOKENS_TO_ALIGN_ENGLISH = {"Frequent": 400_000_000, "Rare": 600_000_000}

# From Table 1 and section 2.3.
_ALGORITHMS = ("Hyperwords-SGNS", "Hyperwords-SVD", "CBOW", "GloVe", "fastText")
HARTMANN_SAME_ALGORITHM = dict(zip(_ALGORITHMS, (0.997, 0.992, 0.997, 0.997, 0.997), strict=True))
HARTMANN_DIFFERENT_ALGORITHMS = 0.0
HARTMANN_SUPERVISED_TO_FASTTEXT = dict(zip(_ALGORITHMS[:-1], (0.994, 0.994, 0.999, 0.997), strict=True))
HARTMANN_INNER_PRODUCTS = dict(zip(_ALGORITHMS, (0.0002, 0.0032, 4.2985, 0.0002, 0.2988), strict=True))


def table_2_rows() -> list[dict[str, str]]:
    return [
        {"Languages": f"{row.large} / {row.small}", "Tokens in the samples": abbreviate(row.tokens)}
        | {
            condition: f"{large:.3f} / {small:.3f}"
            for condition, large, small in zip(CONDITIONS, row.large_scores, row.small_scores, strict=True)
        }
        for row in VULIC_TABLE_2
    ]
