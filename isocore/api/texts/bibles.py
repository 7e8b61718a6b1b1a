"""A text from a language's name alone: a translation of the eBible corpus, with English beside it."""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from isocore.core.arguments import public
from isocore.core.display.result import Part, Result
from isocore.core.errors import InputError, IsocoreError
from isocore.core.progress import Progress, part, silent
from isocore.core.provenance import provenance
from isocore.io.atomic import read_json, write_json
from isocore.io.temporary import scratch_folder
from isocore.io.web import ebible
from isocore.io.web.ebible import ENGLISH, ENGLISH_ID, Translation
from isocore.workspace import Workspace, texts

_FRESH_SECONDS = 7 * 86_400
_WORLD_ENGLISH = Translation(ENGLISH, ENGLISH_ID, "English", "Bible", 0, "Public Domain")


@dataclass(frozen=True, repr=False)
class BiblesResult(Result):
    """Translations of the eBible corpus."""

    translations: tuple[Translation, ...]

    def records(self) -> tuple[Translation, ...]:
        return self.translations

    def parts(self) -> Iterator[Part]:
        rows = ([one.language, one.full_id, one.extent, one.licence] for one in self.translations)
        yield [["Language", "Code and id", "Extent", "Licence"], *rows] if self.translations else "No language matches."

    def to_dict(self) -> dict[str, Any]:
        """Return the object that ``isocore fetch --bible --list --json`` prints."""
        return asdict(self) | {"provenance": provenance([])}


@public
def list_bibles(search: str = "", *, workspace: Workspace | None = None, progress: Progress = silent) -> BiblesResult:
    """List the translations that ``fetch(bible=)`` can bring. The list is downloaded, and kept for a week.

    Args:
        search: Part of a language's name, or its code.
        workspace: Where the list is kept. By default ``Workspace()``.
        progress: Called with the share of the work that is done, and what is being done.

    Returns:
        A ``BiblesResult``, whose ``translations`` have ``language``, ``code``, ``id``, ``extent`` and ``licence``.

    Example:
        >>> import isocore
        >>> isocore.list_bibles("Quechua")  # doctest: +SKIP
    """
    workspace = workspace or Workspace()
    if (translations := kept_catalogue(workspace)) is None:
        progress(0, "Downloading eBible's list")
        translations = ebible.download_catalogue()
        write_json(_catalogue_path(workspace), [asdict(translation) for translation in translations])
    return BiblesResult(tuple(ebible.search(translations, search)))


def kept_catalogue(workspace: Workspace) -> list[Translation] | None:
    with suppress(OSError, TypeError, ValueError):
        if time.time() - (path := _catalogue_path(workspace)).stat().st_mtime < _FRESH_SECONDS:
            return [Translation(**row) for row in read_json(path)]
    return None


def text_name(translation: Translation) -> str:
    return f"bible.{translation.id}"


def fetch_bibles(
    languages: Sequence[str], overwrite: bool, workspace: Workspace, progress: Progress
) -> tuple[list[str], list[str]]:
    """Store each language's fullest translation that has a file. Return the texts' names, and notes."""
    if not languages:
        raise InputError("Name at least one language. isocore fetch --bible --list shows them all.")
    catalogue = list_bibles(workspace=workspace, progress=progress).translations
    wanted, names, notes = [ebible.translations_called(name, catalogue) for name in languages], [], []
    with scratch_folder() as scratch:
        for done, translations in enumerate(wanted):
            step = part(progress, done / len(wanted), (done + 1) / len(wanted))
            stored = (one for one in translations if not overwrite and _is_whole(workspace, text_name(one)))
            if chosen := next(stored, None):
                notes.append(f"{text_name(chosen)} is in the workspace already, and was not fetched again.")
            else:
                chosen = _fetch_first(translations, scratch, workspace, step)
            names.append(text_name(chosen))
            if others := [f"{one.full_id} ({one.extent})" for one in translations if one is not chosen]:
                notes.append(f"{chosen.language} is also listed as {', '.join(others)}. Name one to fetch it.")
    return list(dict.fromkeys(names)), notes


def _fetch_first(
    translations: Sequence[Translation], scratch: Path, workspace: Workspace, progress: Progress
) -> Translation:
    for translation in translations:
        progress(0.1, f"Downloading {translation.language}")
        if path := ebible.download(translation, scratch):
            paths = [path] if translation.code == ENGLISH else [_english(scratch, progress), path]
            _store(translation, paths, workspace, part(progress, 0.5, 1))
            return translation
    ids = ", ".join(translation.id for translation in translations)
    raise InputError(
        f"eBible lists {translations[0].language} ({ids}), but its corpus has no file of it. Nothing was kept. "
        "If eBible.org offers it as USFM, add that as a text."
    )


def _store(translation: Translation, paths: list[Path], workspace: Workspace, progress: Progress) -> None:
    if len({path.read_bytes().count(b"\n") for path in paths}) > 1:
        cause = f"{paths[0].name} and {paths[1].name} differ in length, so a download was cut short."
        raise IsocoreError(f"{cause} Nothing was kept. Try again.")
    workspace.add_text(
        paths,
        text_name(translation),
        ["utf-8"] * len(paths),
        labels=[ENGLISH, translation.code],
        origin=f"eBible: {translation.language}, {translation.extent}",
        licence=translation.licence,
        overwrite=True,
        progress=progress,
    )


def _english(scratch: Path, progress: Progress) -> Path:
    progress(0.3, "Downloading English")
    kept = next(scratch.glob(f"{ENGLISH}-{ENGLISH_ID}.txt"), None)
    if path := kept or ebible.download(_WORLD_ENGLISH, scratch):
        return path
    raise IsocoreError(f"The server has no English text ({ENGLISH_ID}) to set beside it. Nothing was kept.")


def _is_whole(workspace: Workspace, name: str) -> bool:
    with suppress(InputError, KeyError):
        return bool(texts.sides_of(workspace.text_items()[name]))
    return False


def _catalogue_path(workspace: Workspace) -> Path:
    return workspace.root / "cache" / "ebible.json"
