"""Reading what a draft is made from, and what there is to say of it."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from isocore.api.inputs import (
    LexiconLike,
    PathLike,
    load_lexicon,
)
from isocore.core.errors import InputError
from isocore.core.lexicon import Lexicon
from isocore.core.space import Space
from isocore.diagnosis.guards import GuardedPair, Lexicons
from isocore.drafting.answers import Role, WordList
from isocore.drafting.languages import Languages
from isocore.evaluation.lexicon_audit import sentence_finding
from isocore.io.corpora import corpus_files
from isocore.io.files import File
from isocore.word_alignment.bitext import Spaces
from isocore.workspace import Workspace


def read_word_list(
    given: LexiconLike | None, role: Role, out: PathLike | None, workspace: Workspace, reading: dict[str, Any]
) -> WordList:
    if not isinstance(given, str | os.PathLike) or not Path(given).is_file():
        return WordList() if given is None else WordList.of(load_lexicon(given, workspace), role)
    found = WordList.read(Path(given), role, **reading)
    if out is not None and Path(out).exists() and Path(out).samefile(given) and not found.carried:
        raise InputError(
            f"{out} is an input too, and the draft would not keep all that it holds. Give `out` another name."
        )
    return found


def usable(space: Space | None, drop_affixes: bool) -> Space | None:
    if space is None:
        return None
    if not (usable := (space.without_affixes() if drop_affixes else space).without_zero_rows()):
        raise InputError(f"Every vector of {space.name} is all zeros, so there is nothing to align.")
    return usable


def notes_on(languages: Languages, seeds: Lexicon, test: Lexicon, read: list[Lexicon]) -> tuple[str, ...]:
    """Return what there is to say of the inputs, and refuse a lexicon of sentences."""
    for lexicon in filter(None, (seeds, test)):
        if sentences := sentence_finding(lexicon, *languages.spaces):
            raise InputError(sentences.text)
    source, target = languages.source, languages.target
    inputs: list[Space | Lexicon] = [*filter(None, (source.given, target.given)), *read]
    notes = [f"{given.name}: {note}" for given in inputs for note in given.notes]
    if source.given and target.given:
        lexicons = Lexicons() if languages.links else Lexicons(seeds or None, test or None)
        notes += GuardedPair.of(source.given, target.given, lexicons, source.normalize, drop_affixes=False).warnings
    if languages.links:
        notes += languages.links.notes
        if seeds and (found := seeds.resolve(*languages.spaces)).dropped:
            count = f"{len(found.pairs):,} of its {len(found.pairs) + sum(found.dropped.values()):,} pairs"
            notes.append(f"{seeds.name}: {count} have both words in the texts or the spaces.")
    return tuple(dict.fromkeys(notes))


def identity(spaces: Spaces, texts: Sequence[Path], models: Sequence[Path | None]) -> list[Any]:
    """Return what the cache keys a fit by.

    The names of a text's files count too, as they can be its documents' ids. A model is too large to digest.
    """
    return [
        *(space and space.fingerprint for space in spaces),
        *((File.at(text), [file.relative_to(text.parent) for file in corpus_files(text)]) for text in texts),
        *(model and (model.stat().st_size, model.stat().st_mtime_ns) for model in models),
    ]
