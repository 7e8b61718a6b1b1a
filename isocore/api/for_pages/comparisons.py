"""``compare`` with whichever of the workspace's lexicons fit."""

from itertools import combinations, product
from typing import Any

from isocore.api.compare import compare
from isocore.api.series import Series
from isocore.comparison.result import CompareResult
from isocore.core.lexicon import Lexicon
from isocore.core.progress import Progress, silent
from isocore.core.space import Space
from isocore.diagnosis.lexicon_choice import fitting_stored_lexicon


def members(given: list[Space | Series]) -> list[Space]:
    return [
        space for member in given for space in ([member] if isinstance(member, Space) else dict(member.spaces).values())
    ]


def compare_stored(
    spaces: list[Any], against: list[Any], lexicons: list[Lexicon], progress: Progress = silent, **options: Any
) -> CompareResult:
    opened = members(spaces + against)
    pairs = product(members(spaces), members(against)) if against else combinations(opened, 2)
    fitting = list(dict.fromkeys(filter(None, (fitting_stored_lexicon(lexicons, *pair) for pair in pairs))))
    options |= {"lexicon": fitting, "max_words": max(map(len, opened), default=1), "progress": progress}
    return compare(spaces, against=against or None, **options)
