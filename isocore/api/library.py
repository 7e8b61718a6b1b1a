"""Adding files to the workspace, and finding in it the lexicon for a pair."""

from pathlib import Path

from isocore.core.errors import InputError
from isocore.core.lexicon import Lexicon
from isocore.core.progress import Progress, silent
from isocore.core.space import Space
from isocore.diagnosis.evidence import are_one_language
from isocore.evaluation.audit import oriented
from isocore.io.vectors import read_space
from isocore.workspace import Workspace

_FITTING_SHARE = 0.15


def add_space_file(
    path: Path,
    name: str,
    *,
    labels: Path | None,
    max_words: int,
    encoding: str,
    workspace: Workspace,
    progress: Progress = silent,
) -> str:
    return workspace.add_space(read_space(path, max_words, encoding=encoding, labels=labels, progress=progress), name)


def best_lexicon(workspace: Workspace, source: Space, target: Space) -> Lexicon:
    """Return the stored lexicon with the most usable pairs in either direction, the user's own before the demo's.

    Words spelled alike serve if the two spaces are of one language, or if no lexicon is for their languages.
    """
    alike = Lexicon.stand_in(source, target)
    if are_one_language(source, target):
        return alike
    best, own = ((False, 0), alike), workspace.shelf("lexicons").items()
    for name in workspace.lexicon_names():
        try:
            lexicon = workspace.lexicon(name)
        except InputError:  # a damaged entry says so when it is chosen by name
            continue
        resolved = oriented(lexicon, source, target).resolve(source, target)
        # Any two vocabularies share some names and loan words, so a few usable pairs show nothing.
        fits = len(set(resolved.pairs.source.tolist())) > _FITTING_SHARE * min(
            resolved.source_words, len(source), len(target)
        )
        if fits and (merit := (name in own, len(resolved.pairs))) > best[0]:
            best = merit, lexicon
    return best[1]
