"""Table 1 of Vulić et al. (2020): Wikipedias of about the size of each of their Spanish samples."""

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
_NEAR = 1.6


def comparable_wikipedias(tokens: int) -> tuple[str, ...]:
    """Return the languages whose Wikipedia is nearest to this size, if any is near."""
    ratio, size = min((max(size / tokens, tokens / size), size) for size in COMPARABLE_WIKIPEDIAS)
    return COMPARABLE_WIKIPEDIAS[size] if ratio <= _NEAR else ()
