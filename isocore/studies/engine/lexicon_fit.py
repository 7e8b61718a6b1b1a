"""Whether a lexicon is for the languages of two spaces."""

from isocore.core.errors import InputError
from isocore.core.lexicon import Lexicon
from isocore.core.space import Space
from isocore.core.spelling import fold
from isocore.evaluation.lexicon_audit import fitting_pairs

_TIMES_THE_LOOKALIKES = 3


def check_fit(lexicon: Lexicon, source: Space, target: Space) -> None:
    """Refuse a lexicon of which few pairs are usable, and hardly more than within one of the two languages.

    The second condition spares a small language's own lexicon, of which its corpus has few words. It leaves
    out the pairs that are spelled alike, since any language may have those.
    """
    if fitting_pairs(lexicon, source, target):
        return
    unlike = Lexicon(tuple((left, right) for left, right in lexicon.pairs if fold(left) != fold(right)))
    usable, words = len(unlike.resolve(source, target).pairs), min(len(source), len(target))
    lookalikes = max(len(unlike.resolve(space, space).pairs) for space in (source.head(words), target.head(words)))
    if usable < _TIMES_THE_LOOKALIKES * lookalikes:
        raise InputError(
            f"{lexicon.name} is not for the languages of the source and the target: they have only {usable:,} of its "
            f"{len(unlike):,} translations, about as many as one language has by coincidence. Choose a lexicon for "
            "these two languages. For one language on both sides, the same-language control needs none."
        )
