"""Texts in the library: adding one, looking at it, and correcting its encoding."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import chain, islice
from pathlib import Path
from textwrap import shorten
from typing import Any

from isocore.api.inputs import PathLike
from isocore.core.arguments import public
from isocore.core.display.plurals import counted
from isocore.core.display.result import Part, Result, noted
from isocore.core.errors import InputError
from isocore.core.progress import Progress, silent
from isocore.core.provenance import Provenance, provenance
from isocore.core.settings import validate
from isocore.io.corpora import read_corpus
from isocore.io.files import File
from isocore.io.streams import open_stream, unpacked_name
from isocore.text.orthography import AUTO
from isocore.text.tokens import TokenizerName, looks_unsegmented, tokenizer
from isocore.training.algorithm import TrainSettings
from isocore.training.corpus import orthography_in
from isocore.workspace import Workspace, texts
from isocore.workspace.items import check_name, find_item

_PREVIEWED, _SEARCHED, _PREVIEW_CHARACTERS = 3, 2_000, 160
_CONTROL = re.compile("[\x80-\x9f]")  # what Latin-1 makes of other encodings' letters


@dataclass(frozen=True)
class Preview:
    """One corpus's size, and a few of its passages with the words into which they are split."""

    name: str
    tokens: int
    passages: tuple[tuple[str, tuple[str, ...]], ...]
    notes: tuple[str, ...]


@dataclass(frozen=True, repr=False)
class TextResult(Result):
    """A text in the workspace: a corpus, or a parallel text with two ``sides``."""

    name: str
    sides: tuple[Preview, ...]
    pairs: int | None
    """Of a parallel text, the passages that both sides have."""
    encodings: tuple[str, ...]
    notes: tuple[str, ...]
    provenance: Provenance

    def records(self) -> list[dict[str, Any]]:
        return [
            {"corpus": side.name, "tokens": side.tokens, "passage": passage, "words": " · ".join(words)}
            for side in self.sides
            for passage, words in side.passages
        ]

    def parts(self) -> Iterator[Part]:
        if self.pairs:
            yield f"{self.name}: a parallel text of {counted(self.pairs, 'passage')}"
        for side in self.sides:
            yield f"{side.name}: {counted(side.tokens, 'token')}, as it is split by default"
            for passage, words in side.passages:
                yield from (f"  {passage}", f"    {' · '.join(words)}")
            yield from noted(side.notes)
        yield from noted(self.notes)

    def to_dict(self) -> dict[str, Any]:
        """Return the object that ``isocore library add --json`` prints."""
        return asdict(self)


@public
def add_text(
    path: PathLike,
    translation: PathLike | None = None,
    *,
    name: str | None = None,
    encoding: str | Sequence[str] = "utf-8",
    overwrite: bool = False,
    workspace: Workspace | None = None,
    progress: Progress = silent,
) -> TextResult:
    """Copy a corpus or a parallel text into the workspace, where every command takes it by name.

    Args:
        path: A corpus, as a file or a folder; or one file of pairs, such as TMX or two columns of sentences.
        translation: The other side of a parallel text. Each side is then a corpus too, called ``NAME/LANGUAGE``.
        name: In the workspace. By default the file's.
        encoding: Of the files: one for both, or one for each.
        overwrite: Replace a text of that name.
        workspace: Where it is kept. By default ``Workspace()``.
        progress: Called with the share of the work that is done, and what is being done.

    Returns:
        A ``TextResult``: each side's name, its size, and how it is split into words.

    Example:
        >>> import isocore, pathlib, tempfile
        >>> folder = pathlib.Path(tempfile.mkdtemp())
        >>> size = (folder / "tale.txt").write_text("Once upon a time.")
        >>> isocore.add_text(folder / "tale.txt", workspace=isocore.Workspace(folder / "home")).sides[0].tokens
        4
    """
    paths, workspace = [Path(given) for given in (path, translation) if given is not None], workspace or Workspace()
    name, encodings = check_name(name or usual_name(paths[0])), _for_each(encoding, len(paths))
    origin = " and ".join(given.name for given in paths)
    workspace.add_text(paths, name, encodings, origin=origin, overwrite=overwrite, progress=progress)
    return preview_text(name, workspace=workspace)


@public
def preview_text(
    name: str,
    *,
    tokenizer: str = "words",
    letters: str = AUTO,
    workspace: Workspace | None = None,
    progress: Progress = silent,
) -> TextResult:
    """Show a stored text's size, and how it is split into words.

    Args:
        name: Of a text in the workspace.
        tokenizer: As in training: "words", "as-is" or "japanese".
        letters: As in training: the marks that are letters, "none", or "auto" for those that the text shows to be.
        workspace: Where it is looked up. By default ``Workspace()``.
        progress: Called with the share of the work that is done, and what is being done.

    Returns:
        A ``TextResult``.

    Example:
        >>> import isocore
        >>> [side.name for side in isocore.preview_text("demo/bible").sides]
        ['demo/bible/en', 'demo/bible/es']
    """
    item = find_item((workspace or Workspace()).text_items(), name, "text")
    sides, details = texts.sides_of(item), item.details
    settings = validate(TrainSettings, {"tokenizer": tokenizer, "letters": letters})
    progress(0, f"Reading {name}")
    previews = tuple(_previews(sides, settings.tokenizer, settings.letters))
    about = details.get("pairs"), tuple(details["encodings"]), tuple(details["notes"])
    return TextResult(name, previews, *about, provenance(File.at(side.path) for side in sides))


@public
def set_encoding(
    name: str, encoding: str | Sequence[str], *, workspace: Workspace | None = None, progress: Progress = silent
) -> TextResult:
    """Read a stored text again from its own files, in another encoding. If that fails, it stays as it was.

    Args:
        name: Of a text of yours in the workspace.
        encoding: Of its files: one for both, or one for each.
        workspace: Where it is kept. By default ``Workspace()``.
        progress: Called with the share of the work that is done, and what is being done.

    Returns:
        A ``TextResult``.

    Example:
        >>> import isocore, pathlib, tempfile
        >>> folder = pathlib.Path(tempfile.mkdtemp())
        >>> size, home = (folder / "tale.txt").write_bytes("Жили-были".encode("cp1251")), isocore.Workspace(folder)
        >>> added = isocore.add_text(folder / "tale.txt", encoding="latin-1", workspace=home)
        >>> isocore.set_encoding("tale", "cp1251", workspace=home).sides[0].passages[0][1]
        ('жили', 'были')
    """
    workspace = workspace or Workspace()
    _, item = workspace.find(name, "text")
    paths, details = texts.given_paths(item), item.checked().details
    labels = [side["label"] for side in details["sides"]] if len(paths) == 2 else None
    about = {"origin": details["origin"], "licence": details["licence"], "labels": labels}
    workspace.add_text(paths, name, _for_each(encoding, len(paths)), overwrite=True, progress=progress, **about)
    item.remove()
    return preview_text(name, workspace=workspace)


def usual_name(path: Path) -> str:
    return path.absolute().name if path.is_dir() else unpacked_name(path.name).stem


def _previews(sides: list[texts.Side], split: TokenizerName, letters: str) -> Iterator[Preview]:
    """Show the same few passages of each side: the first, or rather some with the marks that were kept or cut."""
    orthographies = [orthography_in(side.path, "utf-8", split, letters) for side in sides]
    examples = [word for orthography in orthographies for word in orthography.examples.values()]
    opening = [tuple(map(_shortened, passages)) for passages in islice(_passages(sides), _SEARCHED)]
    chosen = sorted(opening, key=lambda passages: not any(word in " ".join(passages).lower() for word in examples))
    for place, (side, orthography) in enumerate(zip(sides, orthographies, strict=True)):
        words = tokenizer(split, orthography)
        shown = tuple((passages[place], tuple(chain(*words(passages[place])))) for passages in chosen[:_PREVIEWED])
        notes = orthography.notes()
        if looks_unsegmented([word for _, found in shown for word in found]):
            notes.append(
                "It has no spaces between words. For Japanese, train with `settings={'tokenizer': 'japanese'}`."
            )
        if any(_CONTROL.search(passages[place]) for passages in opening):
            notes.append("It has control characters among its letters: its encoding is wrong, or once was.")
        yield Preview(side.name, side.tokens, shown, tuple(notes))


def _passages(sides: list[texts.Side]) -> Iterator[tuple[str, ...]]:
    """Yield a corpus's lines, or those that both sides of a parallel text have."""
    if len(sides) == 1:
        yield from (
            (line,) for passage in read_corpus(sides[0].path) for line in passage.text.split("\n") if line.strip()
        )
        return
    with open_stream(sides[0].path) as left, open_stream(sides[1].path) as right:
        lines = zip(left.prose("utf-8"), right.prose("utf-8"), strict=False)
        yield from ((one, other) for (_, one), (_, other) in lines if one and other)


def _shortened(passage: str) -> str:
    return (
        shorten(passage[: 2 * _PREVIEW_CHARACTERS], _PREVIEW_CHARACTERS, placeholder="")
        or passage[:_PREVIEW_CHARACTERS]
    )


def _for_each(encoding: str | Sequence[str], count: int) -> list[str]:
    encodings = [encoding] if isinstance(encoding, str) else list(encoding)
    if len(encodings) not in (1, count):
        raise InputError("Give `encoding` once, or once for each file.")
    return encodings * (count // len(encodings))
