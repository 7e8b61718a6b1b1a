"""``compare`` with whichever of the workspace's lexicons fit."""

from itertools import combinations
from typing import Any

from isocore.api.compare import compare
from isocore.api.library import fitting_pairs
from isocore.api.series import Series
from isocore.comparison.result import CompareResult
from isocore.core.lexicon import Lexicon
from isocore.core.progress import Progress, silent
from isocore.core.space import Space
from isocore.diagnosis.evidence import are_one_language


def members(given: list[Space | Series]) -> list[Space]:
    return [space for own in given for space in ([own] if isinstance(own, Space) else dict(own.spaces).values())]


def compare_stored(
    spaces: list[Any], against: list[Any], lexicons: list[Lexicon], progress: Progress = silent, **options: Any
) -> CompareResult:
    opened = members(spaces + against)
    foreign = [pair for pair in combinations(opened, 2) if not are_one_language(*pair)]
    fitting = [lexicon for lexicon in lexicons if any(fitting_pairs(lexicon, *pair) for pair in foreign)]
    options |= {"lexicon": fitting, "max_words": max(map(len, opened), default=1), "progress": progress}
    return compare(spaces, against=against or None, **options)
