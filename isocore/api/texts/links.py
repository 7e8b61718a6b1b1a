"""A lexicon for two spaces that have none, from the word links of a parallel text."""

from collections.abc import Sequence

import numpy as np

from isocore.api.inputs import PathLike, as_list, corpus_name, locate_documents
from isocore.core.errors import InputError
from isocore.core.lexicon import Lexicon
from isocore.core.progress import Progress, silent
from isocore.core.space import Space
from isocore.measures.measure import LEAST_WORDS
from isocore.word_alignment.aligner import link_words
from isocore.word_alignment.bitext import Bitext
from isocore.workspace import Workspace


def linked_lexicon(
    source: Space,
    target: Space,
    documents: PathLike | Sequence[PathLike],
    encoding: str = "utf-8",
    workspace: Workspace | None = None,
    progress: Progress = silent,
) -> Lexicon:
    """Return the surest links whose words both spaces have, the commonest source word first."""
    paths, encoding = locate_documents(documents, encoding, workspace, (source, target))
    bitext = Bitext.read(paths, (source, target), encoding)
    links, name = link_words(bitext, progress), " and ".join(map(corpus_name, as_list(documents)))
    sure = links.surest[np.argsort(links.surest.source)]
    spelled = (
        (bitext.source.words[one], bitext.target.words[other])
        for one, other in zip(sure.source, sure.target, strict=True)
    )
    pairs = tuple(pair for pair in spelled if None not in (source.find(pair[0]), target.find(pair[1])))
    if len(pairs) < LEAST_WORDS:
        raise InputError(
            f"{name} links only {len(pairs)} of the two spaces' words surely, and a lexicon needs {LEAST_WORDS}."
        )
    note = (
        f"These {len(pairs):,} pairs are the surest word links of a parallel text. Nobody has checked them, and each "
        "word has one translation, so the scores cannot be set beside those on a dictionary."
    )
    return Lexicon(pairs, f"word links of {name}", name, (note, *bitext.notes, *links.notes))
