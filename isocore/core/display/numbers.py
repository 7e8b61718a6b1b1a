"""Numbers as they are shown to people, and as people type them."""

import re

from isocore.core.errors import InputError

_MULTIPLES = {"B": 10**9, "M": 10**6, "k": 10**3}
_GROUPED = re.compile(r"[1-9]\d{0,2}([,'’\s])\d{3}(\1\d{3})*")


def show(value: float | None) -> str:
    """Return a score with as many digits as mean something.

    >>> [show(value) for value in (0.15634, 78.8013, 20000, 3e-7, None)]
    ['0.156', '78.8', '20,000', '0.000', '–']
    """
    if value is None:
        return "–"
    if isinstance(value, int) or abs(value) >= 1000:
        return f"{value:,.0f}"
    return f"{value:z.1f}" if abs(value) >= 10 else f"{value:z.3f}"


def abbreviate(count: float) -> str:
    """Return a count to three digits.

    >>> [abbreviate(count) for count in (950, 100_000, 8_712_000)]
    ['950', '100k', '8.71M']
    """
    rounded = float(f"{count:.3g}")
    suffix, multiple = next((item for item in _MULTIPLES.items() if rounded >= item[1]), ("", 1))
    return f"{rounded / multiple:g}{suffix}"


def duration(seconds: float) -> str:
    """Return a rough length of time.

    >>> [duration(seconds) for seconds in (0.2, 90, 600, 10**6)]
    ['1 s', '90 s', '10 min', '12 days']
    """
    units = {"days": 86_400, "h": 3_600, "min": 60}
    unit, length = next((item for item in units.items() if seconds > 2 * item[1]), ("s", 1))
    return f"{max(seconds / length, 1):,.0f} {unit}"


def size(count: float) -> str:
    """Return a rough number of bytes."""
    return f"{count / 1e9:,.1f} GB" if count >= 1e9 else f"{count / 1e6:.0f} MB"


def count_label(count: int) -> str:
    """Return a count in short if that loses nothing, so that different counts get different names."""
    return abbreviate(count) if count and parse_count(abbreviate(count)) == count else str(count)


def parse_count(text: str | int) -> int:
    """Read a count such as 5000, 100,000, 100k, 1.5M or 2B."""
    typed = str(text).strip().replace("_", "")
    typed = typed.replace(grouped[1], "") if (grouped := _GROUPED.fullmatch(typed)) else typed
    match = re.fullmatch(r"(\d{1,15}(?:\.\d+)?) ?([kmb]?)", typed, re.IGNORECASE)
    multiples = {suffix.lower(): multiple for suffix, multiple in _MULTIPLES.items()}
    count = round(float(match[1]) * multiples.get(match[2].lower(), 1)) if match else 0
    if not match or count < 1 or ("." in match[1] and not match[2]):
        raise InputError(f'"{text}" is not a count. Write it like 5000, 100k or 1.5M.')
    return count


def split_counts(text: str) -> list[str]:
    """Split a list at its commas, except at those that can only mark thousands: no count is written "000".

    >>> split_counts("100k,1M"), split_counts("100,200"), split_counts("1,500,000"), split_counts("12,500, 100,000")
    (['100k', '1M'], ['100', '200'], ['1,500,000'], ['12,500', '100,000'])
    """
    parts = [part.strip() for part in re.split(r",\s", text)]
    marks_thousands = any(re.fullmatch(r"\d{1,3}(,(?!000)\d{3})*(,000)+", part) for part in parts)
    counts = ([part] if marks_thousands and _GROUPED.fullmatch(part) else part.split(",") for part in parts)
    return [count.strip() for listed in counts for count in listed if count.strip()]
