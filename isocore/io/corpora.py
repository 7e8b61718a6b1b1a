"""Corpora as a stream of passages: text, JSON Lines, Wikipedia, CoNLL-U, USFM, ELAN's export, or a folder of them."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from isocore.core.limits import MAX_DOCUMENT_CHARACTERS
from isocore.core.progress import Progress, silent
from isocore.io import formats, wikipedia
from isocore.io.streams import Stream, open_stream, unpacked_name
from isocore.text import tabular, usfm
from isocore.text.marks import unmarked

_PIECE_CHARACTERS = 2**16
_REPORT_EVERY = 200
_JSON_LINES = re.compile(r'\s*\{\s*"')
_CONLLU_WORD = re.compile(r"^1(\t[^\t\n]+){5}\t(\d+|_)(\t[^\t\n]+){3}$", re.MULTILINE)
_CONLLU_COLUMNS = 10
_BOOKS, _TEXTS = (".usfm", ".sfm"), (".txt", ".jsonl", ".conllu")


class Passage(NamedTuple):
    document: str
    text: str


def corpus_files(path: Path) -> list[Path]:
    """Return the file itself, or every file below the folder that is not hidden or mere company for USFM's books."""
    if not path.is_dir():
        return [path]
    inside = (file for file in path.rglob("*") if file.is_file() and file.name not in ("Thumbs.db", "desktop.ini"))
    files = sorted(file for file in inside if not any(name.startswith(".") for name in file.relative_to(path).parts))
    books = [file for file in files if unpacked_name(file.name).suffix.lower() in _BOOKS]
    if projects := {book.parent for book in books if book.with_name("Settings.xml").exists()}:  # Paratext's
        return [book for book in books if book.parent in projects]
    return [file for file in files if not books or unpacked_name(file.name).suffix.lower() in _BOOKS + _TEXTS]


def read_corpus(
    path: Path, *, encoding: str = "utf-8", lemmas: bool = False, progress: Progress = silent
) -> Iterator[Passage]:
    """Yield the text piece by piece. ``lemmas`` takes CoNLL-U's lemmas in place of its forms."""
    files = corpus_files(path)
    for done, file in enumerate(files):
        with open_stream(file) as stream:
            for count, passage in enumerate(_passages(stream, encoding, lemmas)):
                if count % _REPORT_EVERY == 0:
                    progress((done + stream.share_read()) / len(files), f"Reading {stream.name}")
                yield Passage(passage.document, unmarked(passage.text))


def read_verses(path: Path, encoding: str) -> Iterator[usfm.Verse]:
    """Yield the verses of a USFM file, or of the books in a folder."""
    files: dict[str, Path] = {}
    for file in (file for file in corpus_files(path) if corpus_format(file) == "usfm"):
        with open_stream(file) as stream:
            for verse in _verses(stream, encoding):
                if (other := files.setdefault(verse.chapter, file)) != file:
                    if verse.chapter.isdigit():
                        raise stream.fault("it does not name its book. Start each file with a line such as \\id RUT.")
                    raise stream.fault(f"{verse.chapter} is in {other.name} too. Keep one translation in a folder.")
                yield verse


def has_lemmas(path: Path) -> bool:
    """Say whether a corpus is CoNLL-U with its lemmas filled in, going by the opening of its first file."""
    with open_stream(corpus_files(path)[0]) as stream:
        return any(word[0].split("\t")[2] != "_" for word in _CONLLU_WORD.finditer(stream.opening_text()))


def corpus_format(path: Path) -> str:
    """Name a file's format. A folder is "usfm" if it holds books, and else "folder"."""
    if path.is_dir():
        return "usfm" if "usfm" in map(corpus_format, corpus_files(path)) else "folder"
    with open_stream(path) as stream:
        return _format(stream)


def _format(stream: Stream) -> Literal["conllu", "wikipedia", "usfm", "tmx", "elan", "json", "plain"]:
    opening = stream.opening_text()
    if stream.suffix == ".conllu" or _CONLLU_WORD.search(opening):
        return "conllu"
    if "<mediawiki" in opening[:500]:
        return "wikipedia"
    if usfm.is_usfm(opening):
        return "usfm"
    if opening.lstrip().startswith("<") and re.search(r"<tmx\b", opening):
        return "tmx"
    formats.recognise(stream, [formats.JSON], "Save its text as a plain file.")
    if tabular.is_timed(opening):
        return "elan"
    return "json" if stream.suffix in (".jsonl", ".ndjson", ".json") or _JSON_LINES.match(opening) else "plain"


def _passages(stream: Stream, encoding: str, lemmas: bool) -> Iterator[Passage]:
    if (kind := _format(stream)) == "conllu":
        return _conllu(stream, encoding, lemmas)
    if lemmas:
        raise stream.fault("only CoNLL-U holds lemmas, and this is another format.")
    if kind == "wikipedia":
        return (Passage(*article) for article in wikipedia.articles(stream))
    if kind == "usfm":
        return (Passage(verse.chapter, verse.text) for verse in _verses(stream, encoding))
    if kind == "elan":
        return (Passage(*row) for row in tabular.annotations(stream.prose(encoding), stream.fault))
    if kind == "tmx":
        raise stream.fault("this is TMX, in several languages. Add it to the workspace as a text, and name one side.")
    return (_json_lines if kind == "json" else _plain)(stream, encoding)


def _verses(stream: Stream, encoding: str) -> Iterator[usfm.Verse]:
    return usfm.verses("\n".join(line for _, line in stream.prose(encoding)))


def _plain(stream: Stream, encoding: str) -> Iterator[Passage]:
    """Yield plain text in pieces, as text8 is one line. A blank line starts a new document."""
    document, held = 1, ""
    for _, piece in stream.pieces(encoding, _PIECE_CHARACTERS, newline=stream.line_end()):
        text, held = held + piece.replace("\r\n", "\n").replace("\r", " "), ""
        if len(piece) == _PIECE_CHARACTERS and " " in piece and not piece.endswith("\n"):
            text, _, held = text.rpartition(" ")
        if text.strip():
            yield Passage(f"{stream.name}:{document}", text)
        else:
            document += 1
    if held:
        yield Passage(f"{stream.name}:{document}", held)


def _json_lines(stream: Stream, encoding: str) -> Iterator[Passage]:
    for number, line in stream.lines(encoding, longest=MAX_DOCUMENT_CHARACTERS):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
        except (ValueError, RecursionError):
            raise stream.fault(
                'not JSON. Each line must be one object, like {"id": "a", "text": "…"}.', number
            ) from None
        if not isinstance(record, dict) or not isinstance(record.get("text"), str):
            raise stream.fault('expected an object whose "text" is a string.', number)
        yield Passage(str(record.get("id", f"{stream.name}:{number}")), record["text"])


def _conllu(stream: Stream, encoding: str, lemmas: bool) -> Iterator[Passage]:
    document, words = stream.name, list[str]()
    for number, line in stream.lines(encoding):
        if not line.strip():
            yield Passage(document, " ".join(words))
            words = []
        elif opening := re.match(r"#\s*newdoc(?:\s+id\s*=\s*(.*\S))?", line):
            document = opening[1] or f"{stream.name}:{number}"
        elif not line.startswith("#"):
            columns = line.rstrip().split("\t")
            if len(columns) != _CONLLU_COLUMNS:
                raise stream.fault(f"CoNLL-U has {_CONLLU_COLUMNS} columns, and this line has {len(columns)}.", number)
            position, form, lemma = columns[:3]
            if position.isdigit():  # not a contraction's range ("1-2") or an elided word ("5.1")
                words.append(lemma if lemmas and lemma != "_" else form)
    yield Passage(document, " ".join(words))
