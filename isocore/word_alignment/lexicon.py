"""A lexicon from the word links of a parallel text."""

import numpy as np

from isocore.core.lexicon import Lexicon
from isocore.core.progress import Progress, silent
from isocore.word_alignment.aligner import link_words
from isocore.word_alignment.bitext import Bitext


def surest_links(bitext: Bitext, name: str, progress: Progress = silent) -> Lexicon:
    """Return each word's one sure link, the commonest source word first."""
    links = link_words(bitext, progress)
    sure = links.surest[np.argsort(links.surest.source)]
    numbers = zip(sure.source, sure.target, strict=True)
    pairs = tuple((bitext.source.words[one], bitext.target.words[other]) for one, other in numbers)
    note = (
        "Its pairs are the surest word links of a parallel text. Nobody has checked them, and each word has one "
        "translation, so the scores cannot be set beside those on a dictionary."
    )
    return Lexicon(pairs, f"word links of {name}", name, (note, *bitext.notes, *links.notes))
