"""A lexicon for two spaces that have none, from the word links of a parallel text."""

from collections.abc import Sequence
from dataclasses import replace

from isocore.api.inputs import PathLike, as_list, corpus_name, locate_documents
from isocore.core.errors import InputError
from isocore.core.lexicon import Lexicon
from isocore.core.progress import Progress, silent
from isocore.core.space import Space
from isocore.measures.measure import LEAST_WORDS
from isocore.word_alignment.bitext import Bitext
from isocore.word_alignment.lexicon import surest_links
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
    name = " and ".join(map(corpus_name, as_list(documents)))
    linked = surest_links(Bitext.read(paths, (source, target), encoding), name, progress)
    pairs = tuple(pair for pair in linked.pairs if None not in (source.find(pair[0]), target.find(pair[1])))
    if len(pairs) < LEAST_WORDS:
        raise InputError(
            f"{name} links only {len(pairs)} of the two spaces' words surely, and a lexicon needs {LEAST_WORDS}."
        )
    return replace(linked, pairs=pairs)
