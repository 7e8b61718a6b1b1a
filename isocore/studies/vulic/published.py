"""Figures that Vulić et al. print, to be shown beside ours."""

from dataclasses import dataclass

from isocore.core.display.numbers import abbreviate

CONDITIONS = ("Full", "Random sample", "Topic-matched sample", "Topic-matched, lemmatised")


@dataclass(frozen=True)
class Table2Row:
    """MRR from English under each of ``CONDITIONS``: into a language with much text, and into one with little."""

    large: str
    small: str
    tokens: int
    """The size of the samples."""
    large_scores: tuple[float, ...]
    small_scores: tuple[float, ...]


VULIC_TABLE_2 = (
    Table2Row("Spanish", "Quechua", 409_000, (0.572, 0.037, 0.081, 0.052), (0.066, 0.054, 0.060, 0.041)),
    Table2Row("Bengali", "Urdu", 3_800_000, (0.118, 0.076, 0.108, 0.072), (0.132, 0.093, 0.112, 0.070)),
    Table2Row("Bengali", "Tamil", 8_100_000, (0.253, 0.193, 0.196, 0.152), (0.152, 0.124, 0.131, 0.121)),
    Table2Row("Spanish", "Basque", 14_300_000, (0.757, 0.662, 0.663, 0.533), (0.466, 0.411, 0.420, 0.404)),
    Table2Row("Spanish", "Galician", 26_100_000, (0.757, 0.680, 0.669, 0.619), (0.689, 0.663, 0.671, 0.596)),
)

# From Tables 3 and 4 and section 4.4.
VULIC_RSIM = 0.652
VULIC_MRR_BY_FREQUENCY = {"Frequent": 0.759, "Middling": 0.685, "Rare": 0.658}
VULIC_EARLY_GH = {"none": 3.03, "unit-center-unit": 0.22}
VULIC_TOKENS_TO_ALIGN_ENGLISH = {"Frequent": 400_000_000, "Rare": 600_000_000}

COMPARABLE_WIKIPEDIAS = {
    1_300_000: ("Amharic", "Yoruba", "Khmer"),
    2_700_000: ("Ilocano", "Punjabi"),
    5_400_000: ("Burmese", "Nepali", "Irish"),
    13_400_000: ("Telugu", "Tatar", "Afrikaans"),
    26_800_000: ("Armenian", "Uzbek", "Latvian"),
    53_700_000: ("Croatian", "Slovak", "Malay"),
    134_100_000: ("Finnish", "Indonesian"),
    268_300_000: ("Catalan", "Ukrainian"),
}
"""Table 1: Wikipedias of about the size of each of their Spanish samples."""
_NEAR = 1.6


def comparable_wikipedias(tokens: int) -> tuple[str, ...]:
    """Return the languages whose Wikipedia is nearest to this size, if any is near."""
    ratio, size = min((max(size / tokens, tokens / size), size) for size in COMPARABLE_WIKIPEDIAS)
    return COMPARABLE_WIKIPEDIAS[size] if ratio <= _NEAR else ()


def table_2_rows() -> list[dict[str, str]]:
    return [
        {"Languages": f"{row.large} / {row.small}", "Tokens in the samples": abbreviate(row.tokens)}
        | {
            condition: f"{large:.3f} / {small:.3f}"
            for condition, large, small in zip(CONDITIONS, row.large_scores, row.small_scores, strict=True)
        }
        for row in VULIC_TABLE_2
    ]
