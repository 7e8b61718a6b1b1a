"""``isocore fetch``."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, Literal

from isocore.api.inputs import PathLike, as_list
from isocore.api.texts.bibles import fetch_bibles
from isocore.core.arguments import public
from isocore.core.display.result import Part, Result, noted
from isocore.core.errors import InputError
from isocore.core.lexicon import Lexicon
from isocore.core.limits import DEFAULT_MAX_WORDS, check_max_words
from isocore.core.progress import Progress, part, silent
from isocore.core.provenance import Provenance, provenance
from isocore.io import formats
from isocore.io.files import File
from isocore.io.languages import language_names
from isocore.io.lexicons import lexicon_from_table, read_word_list
from isocore.io.models import hub, model_name, read_model
from isocore.io.tables import text_table
from isocore.io.vectors import text
from isocore.io.vectors.collector import Collector
from isocore.io.web import published
from isocore.io.web.downloads import open_download, without_password
from isocore.workspace import Workspace, entries
from isocore.workspace.items import Item, check_name
from isocore.workspace.texts import sides_of

_TRY_LATER = "The server or a proxy may have sent a message in its place. Try again later."


@dataclass(frozen=True)
class Fetched:
    name: str
    """In the workspace."""
    kind: Literal["space", "lexicon", "text"]
    size: int
    """Its words, its pairs of words or verses, or an English text's tokens."""
    origin: str
    licence: str


@dataclass(frozen=True, repr=False)
class FetchResult(Result):
    """What ``isocore.fetch`` kept in the workspace."""

    entries: tuple[Fetched, ...]
    settings: dict[str, Any]
    notes: tuple[str, ...]
    provenance: Provenance

    def records(self) -> tuple[Fetched, ...]:
        return self.entries

    def parts(self) -> Iterator[Part]:
        rows = ([entry.name, entry.kind, f"{entry.size:,}", entry.licence] for entry in self.entries)
        yield [["In the workspace as", "Kind", "Words or pairs", "Licence"], *rows]
        yield from noted(self.notes)

    def to_dict(self) -> dict[str, Any]:
        """Return the object that ``isocore fetch --json`` prints."""
        return asdict(self)


@public
def fetch(
    languages: str | Sequence[str] = (),
    *more_languages: str,
    bible: str | Sequence[str] | None = None,
    model: PathLike | None = None,
    words: PathLike | Sequence[str] | None = None,
    all_tokens: bool = False,
    name: str | None = None,
    overwrite: bool = False,
    collection: str | None = None,
    dictionaries_from: str | None = None,
    max_words: int = DEFAULT_MAX_WORDS,
    workspace: Workspace | None = None,
    progress: Progress = silent,
) -> FetchResult:
    """Download into the workspace fastText's vectors, as ``wiki.CODE`` or ``cc.CODE``, a model's, or a text.

    What the workspace has already is downloaded again if more words are asked for, or if it is damaged or not what
    the publisher has.

    Args:
        languages: A language's code or English name, or a list of them.
        more_languages: Further languages.
        bible: In place of vectors: a language of the eBible corpus, or a list of them. Each is kept with English beside
            it, as the parallel text ``bible.ID``. ``isocore.list_bibles`` shows them.
        model: In place of languages: OWNER/NAME or OWNER/NAME@REVISION on Hugging Face, the address of its page, or a
            model's folder. Only the tokeniser and the file with the token table are downloaded, and once they are, no
            connection is needed. The space is the model's whole words.
        words: Embed these by the model instead, each as the mean of its pieces: a list, or a file of one a line.
        all_tokens: Take all of the model's tokens instead, as its tokeniser spells them.
        name: Of the model's space. By default NAME or NAME@REVISION, with .tokens, or .FILE for a file of words.
        overwrite: Replace what the workspace has under these names.
        collection: "wikipedia" or "common-crawl". By default the first, unless its vectors are known to be broken.
        dictionaries_from: Also MUSE's dictionaries from this language, as ``muse.SOURCE-CODE.train`` and ``.test``.
        max_words: Only so many rows of each file are transferred.
        workspace: Where they are kept. By default ``Workspace()``.
        progress: Called with the share of the work that is done, and what is being done.

    Returns:
        A ``FetchResult``, whose ``entries`` have the names under which the downloads are kept.

    Example:
        >>> import isocore
        >>> isocore.fetch("English", "Bengali", dictionaries_from="en", max_words=20_000)  # doctest: +SKIP
    """
    check_max_words(max_words)
    named = [*([languages] if isinstance(languages, str) else languages), *more_languages]
    if bible is not None:
        if named or model or words or all_tokens or name or collection or dictionaries_from:
            raise InputError("A text from eBible is fetched by its language alone. Fetch vectors or a `model` apart.")
        return _fetch_texts(as_list(bible), overwrite, workspace or Workspace(), progress)
    if model is not None and not (named or collection or dictionaries_from):
        how = {"max_words": max_words, "all_tokens": all_tokens}
        return _fetch_model(model, words, how, name, overwrite, workspace or Workspace(), progress)
    if model is not None or words is not None or all_tokens or name:
        raise InputError("Fetch either languages or a `model`. Only a model takes `words`, `all_tokens` or `name`.")
    if not named:
        raise InputError("Name at least one language, or a `model`. isocore fetch --list shows them all.")
    codes = list(dict.fromkeys(published.find_language(language, collection or "wikipedia") for language in named))
    source = published.find_language(dictionaries_from) if dictionaries_from else None
    workspace, notes = workspace or Workspace(), []

    wanted: dict[str, Callable[[Workspace, str, Progress], object]] = {}
    for code in codes:
        chosen = published.COLLECTIONS[collection or published.usual_collection(code)]
        wanted[chosen.name(code)] = partial(_fetch_space, chosen.address(code), max_words)
        if collection != "common-crawl" and (fault := published.BROKEN.get(wiki := f"wiki.{code}")):
            choice = "Common Crawl's are safer" if collection else "So Common Crawl's were taken"
            notes.append(f"Wikipedia's vectors for {language_names()[code]} are {wiki}, and {fault}. {choice}.")
    for code in (code for code in codes if source and code != source):
        if source and published.has_dictionary(source, code):
            for role in published.DICTIONARY_PARTS:
                address = published.dictionary_address(source, code, role)
                wanted[published.dictionary_name(source, code, role)] = partial(_fetch_lexicon, address)
        else:
            notes.append(f"MUSE has no dictionary from {language_names()[source or '']} into {language_names()[code]}.")

    for place, (key, download) in enumerate(wanted.items()):
        stored = (workspace.space_items() | workspace.lexicon_items()).get(key)
        if stored and not (overwrite or _has_more(stored, max_words) or _is_spoilt(stored)):
            notes.append(f"{key} is in the workspace already, and was not fetched again.")
        else:
            download(workspace, key, part(progress, place / len(wanted), (place + 1) / len(wanted)))
    settings = {"collection": collection, "dictionaries_from": source, "max_words": max_words}
    fetched = tuple(_describe(workspace, key) for key in wanted)
    opened = (
        workspace.space(entry.name) if entry.kind == "space" else workspace.lexicon(entry.name) for entry in fetched
    )
    return FetchResult(fetched, settings, tuple(notes), provenance(opened))


def model_space_name(model: PathLike, words: PathLike | Sequence[str] | None = None, all_tokens: bool = False) -> str:
    if Path(model).is_dir():
        stem = model_name(Path(model))
    else:
        name, at, revision = _hub_name(model).partition("@")
        stem = name.rpartition("/")[2] + at + revision.replace("/", "-")
    if words is None:
        return stem + ".tokens" * all_tokens
    return f"{stem}.{Path(words).stem if isinstance(words, str | os.PathLike) else 'words'}"


def _hub_name(model: PathLike) -> str:
    """Return OWNER/NAME, with @REVISION unless that is the main branch."""
    return "@".join(hub.locate(str(model))).removesuffix("@main")


def _fetch_texts(languages: list[str], overwrite: bool, workspace: Workspace, progress: Progress) -> FetchResult:
    names, notes = fetch_bibles(languages, overwrite, workspace, progress)
    fetched, files = [], list[File]()
    for item in map(workspace.text_items().__getitem__, names):
        sides, details = sides_of(item), item.details
        fetched.append(
            Fetched(item.name, "text", details.get("pairs", sides[0].tokens), details["origin"], details["licence"])
        )
        notes += details["notes"]
        beside = f" {sides[0].name} is the whole English Bible." * (len(sides) > 1)
        notes.append(f"The language's own side is the corpus {sides[-1].name}, of {sides[-1].tokens:,} tokens.{beside}")
        files += (File.at(side.path) for side in sides)
    return FetchResult(tuple(fetched), {"bible": languages}, tuple(notes), provenance(files))


def _fetch_model(
    model: PathLike,
    words: PathLike | Sequence[str] | None,
    how: dict[str, Any],
    name: str | None,
    overwrite: bool,
    workspace: Workspace,
    progress: Progress,
) -> FetchResult:
    name, local = check_name(name or model_space_name(model, words, how["all_tokens"])), Path(model).is_dir()
    listed = read_word_list(words) if isinstance(words, str | os.PathLike) else words
    if isinstance(listed, Lexicon):
        raise InputError(f"{listed.name} has two columns. Give `words` a file with one word on each line.")
    folder = Path(model) if local else hub.download(str(model), part(progress, 0, 0.8))
    progress(0.8, "Reading the token table")
    space = read_model(folder, words=listed, **how)
    space = space if local else replace(space, origin=f"{_hub_name(model)} on Hugging Face")
    notes = space.notes
    if name in workspace.space_items() and workspace.space(name).fingerprint == space.fingerprint:
        notes += (f"{name} is in the workspace already.",)
    elif name in workspace.space_items() and not overwrite:
        raise InputError(f'The workspace has another space "{name}". Choose a `name`, or pass `overwrite=True`.')
    else:
        workspace.add_space(space, name, licence="See the model's card", overwrite=overwrite)
    settings = {"model": model_name(folder) if local else str(model), **how}
    return FetchResult((_describe(workspace, name),), settings, notes, provenance([workspace.space(name)]))


def _has_more(stored: Item, max_words: int) -> bool:
    """Say whether a stored download stopped short of both ``max_words`` and its file's end."""
    cut = any(note.startswith("Read the first") for note in stored.details.get("notes", ()))
    return cut and stored.details.get("licence") == published.VECTORS_LICENCE and stored.details["words"] < max_words


def _is_spoilt(stored: Item) -> bool:
    """Say whether a stored download is damaged, or is a server's message that an earlier release took for the file."""
    try:
        if stored.details.get("licence") == published.DICTIONARY_LICENCE:
            return not published.is_dictionary(entries.open_lexicon(stored).pairs)
        if stored.details.get("licence") == published.VECTORS_LICENCE:
            return min(entries.open_space(stored).vectors.shape) == 1
    except InputError:
        return True
    return not stored.details


def _fetch_space(address: str, max_words: int, workspace: Workspace, name: str, progress: Progress) -> None:
    progress(0, f"Connecting for {name}")
    with open_download(address) as stream:
        formats.recognise(stream, (), "Vectors were expected.")
        rows = Collector(stream, max_words, progress)
        text.read(stream, rows, "utf-8")
        if rows.seen and rows.promised is None:
            raise stream.fault(f"this is not a file of fastText's vectors. {_TRY_LATER}")
        if rows.cut_short:
            raise stream.fault(f"the connection was cut after {rows.seen:,} words. Try again.")
        space = replace(rows.space(name), origin=without_password(address))
    workspace.add_space(space, licence=published.VECTORS_LICENCE, overwrite=True)


def _fetch_lexicon(address: str, workspace: Workspace, name: str, progress: Progress) -> None:
    progress(0, f"Downloading {name}")
    with open_download(address) as stream:
        formats.recognise(stream, (), "Word pairs were expected.")
        table = text_table(stream, "utf-8")
        if not published.is_dictionary([cells for _, cells in table.rows]):
            raise stream.fault(f"this is not one of MUSE's dictionaries. {_TRY_LATER}")
        lexicon = replace(lexicon_from_table(table, header=False), origin=without_password(address))
    workspace.add_lexicon(lexicon, name, licence=published.DICTIONARY_LICENCE, overwrite=True)


def _describe(workspace: Workspace, name: str) -> Fetched:
    details = (workspace.space_items() | workspace.lexicon_items())[name].details
    kind: Literal["space", "lexicon"] = "space" if "words" in details else "lexicon"
    return Fetched(name, kind, details.get("words") or details["pairs"], details["origin"], details.get("licence", ""))
