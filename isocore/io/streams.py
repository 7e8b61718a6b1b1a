"""Opening a file that may be compressed, and reading it as numbered lines."""

import bz2
import codecs
import gzip
import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO, Any
from xml.etree.ElementTree import Element, ParseError, iterparse

from isocore.core.errors import InputError
from isocore.core.limits import MAX_DOCUMENT_CHARACTERS, MAX_IDLE_LINES, MAX_LINE_CHARACTERS

_OPENERS: dict[bytes, Callable[..., Any]] = {
    b"\x1f\x8b": gzip.open,
    b"\xfd7zXZ\x00": lzma.open,
    **{b"BZh%d1AY" % level: bz2.open for level in range(1, 10)},
}
_PACKED_SUFFIXES = (".gz", ".bz2", ".xz", ".zip")
_USUAL_ENCODINGS = ("utf-16", "cp1252", "cp1250", "cp1251", "latin-1")
_PEEK_BYTES = 2**16
_DOCUMENT_MEMBER = re.compile(r"\[Content_Types\]\.xml|content\.xml|.*/data\.pkl|[^/]*\.npy")
_CUT_LETTER = re.compile(r"[^\s\udc80-\udcff]+[\udc80-\udcff]{1,3}[ \t][ -~\t\n]*")


@dataclass(frozen=True)
class Stream:
    """A file's unpacked bytes."""

    name: str
    """The file's name, for messages."""
    suffix: str
    """The ending that is left after unpacking, in lower case."""
    data: io.BufferedReader
    share_read: Callable[[], float]

    def opening(self) -> bytes:
        """Return the first bytes without consuming them."""
        return self.data.peek(_PEEK_BYTES)

    def opening_text(self) -> str:
        """Return the opening as text that is good enough to tell its format by, whatever its encoding."""
        wide = self.opening().startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        return self.opening().decode("utf-16" if wide else "utf-8-sig", errors="replace")

    def fault(self, cause: str, line: int | None = None) -> InputError:
        return InputError(f"{self.name}, line {line}: {cause}" if line else f"{self.name}: {cause}")

    def lines(
        self, encoding: str, *, longest: int = MAX_LINE_CHARACTERS, cut_words: bool = False, newline: str | None = None
    ) -> Iterator[tuple[int, str]]:
        """Yield each line with its number, without the line ending."""
        blank = 0
        for number, line in self.pieces(encoding, longest + 1, cut_words=cut_words, newline=newline):
            if (blank := blank + 1 if line.isspace() else 0) > MAX_IDLE_LINES:
                raise self.fault(f"past the limit of {MAX_IDLE_LINES:,} blank lines in a row.", number)
            if len(line) > longest:
                raise self.fault(f"longer than the limit of {longest:,} characters a line.", number)
            yield number, line.removesuffix("\n")

    def line_end(self) -> str | None:
        """Return the ``newline`` for running text: LF, or either if CR is the rule, as on old Macs."""
        return None if self.opening().count(b"\r") > 3 * self.opening().count(b"\n") else "\n"

    def prose(self, encoding: str) -> Iterator[tuple[int, str]]:
        """Yield the numbered lines of running text, in which a stray CR is a space."""
        for number, line in self.lines(encoding, longest=MAX_DOCUMENT_CHARACTERS, newline=self.line_end()):
            yield number, line.replace("\r", " ").strip(" ")

    def pieces(
        self, encoding: str, length: int, *, cut_words: bool = False, newline: str | None = None
    ) -> Iterator[tuple[int, str]]:
        """Yield each line with its number and ending; a longer line than ``length`` comes in pieces.

        With ``cut_words``, a line's first word may end in undecodable bytes, which stand as lone surrogates.
        """
        text = io.TextIOWrapper(self.data, encoding=codec(encoding), errors="surrogateescape", newline=newline)
        number = 1
        try:
            while piece := text.readline(length):
                if "\0" in piece and number > 1:  # in UTF-16 the first line has them too
                    raise self.fault("the file is damaged: it has NUL bytes here. Copy or download it again.", number)
                if "\0" in piece:
                    raise UnicodeError
                if not piece.isascii() and not (cut_words and _CUT_LETTER.fullmatch(piece)):
                    piece.encode()
                yield number, piece
                number += piece.endswith("\n")
        except UnicodeError:
            raise self.undecodable(encoding, number) from None

    def elements(self, *tags: str) -> Iterator[Element]:
        """Yield each XML element that has one of these tags, and then forget it. No tag keeps its namespace."""
        parents: list[Element] = []
        try:
            for event, element in iterparse(self.data, ("start", "end")):
                if event == "start":
                    element.tag = element.tag.rpartition("}")[2]
                    parents.append(element)
                elif parents.pop().tag in tags and parents:
                    yield element
                    inside_another = any(parent.tag in tags for parent in parents)
                    (element if inside_another else parents[-1]).clear()
        except ParseError as error:
            raise self.fault(
                "the XML is broken, or cut short. Export or download it again.", error.position[0]
            ) from None
        except (LookupError, ValueError) as error:
            raise self.fault(f"the XML's encoding cannot be read ({error}). Save it as UTF-8.") from None

    def undecodable(self, encoding: str, line: int | None = None) -> InputError:
        return self.fault(
            f"not {encoding.upper()} text. Save it as UTF-8, or name the encoding with `encoding`: "
            f"for example {', '.join(name for name in _USUAL_ENCODINGS if name != encoding)}.",
            line,
        )

    def exactly(self, count: int, what: str) -> bytes:
        """Read ``count`` bytes of a binary format."""
        data = self.data.read(count)
        if len(data) < count:
            raise self.fault(f"the file ends inside {what}. The download may be cut short.")
        return data

    def until(self, mark: bytes, what: str) -> bytes:
        """Read a binary format's text up to the byte ``mark``, which is consumed too."""
        found = b""
        while (end := (ahead := self.data.peek(1)[:256]).find(mark)) < 0:
            found += self.exactly(max(len(ahead), 1), what)
            if len(found) > _PEEK_BYTES:
                raise self.fault(f"{what} has no end. The file is damaged, or in another format.")
        return found + self.data.read(end + 1)[:-1]


def codec(encoding: str) -> str:
    """Return the codec for the encoding a user named. UTF-8 may start with a byte-order mark."""
    try:
        "".encode(encoding)
    except LookupError:
        raise InputError(f'"{encoding}" is not a known encoding. Try utf-8, latin-1 or utf-16.') from None
    return "utf-8-sig" if codecs.lookup(encoding).name == "utf-8" else encoding


def unpacked_name(name: str) -> PurePosixPath:
    """Return a file's name without its compression's ending."""
    path = PurePosixPath(name)
    return path.with_suffix("") if path.suffix.lower() in _PACKED_SUFFIXES else path


@contextmanager
def open_stream(path: Path) -> Iterator[Stream]:
    """Open a plain, gzip, bz2, xz or zip file. A damaged archive raises ``InputError`` while it is read."""
    if not path.is_file():
        raise InputError(f"{path}: {'this is a folder, not a file' if path.is_dir() else 'no such file'}.")
    try:
        raw = path.open("rb")
    except PermissionError:
        raise InputError(f"{path}: no permission to read it.") from None
    size = max(path.stat().st_size, 1)
    with raw, unpack(raw, path.name, lambda: 1.0 if raw.closed else raw.tell() / size) as stream:
        yield stream


@contextmanager
def unpack(raw: io.BufferedReader, name: str, share_read: Callable[[], float]) -> Iterator[Stream]:
    with ExitStack() as stack:
        try:
            magic, inner_name = raw.peek(8), name
            inner: Any = raw
            if magic.startswith(b"PK\x03\x04") and (member := _zip_member(raw, name)):
                inner, inner_name = stack.enter_context(member), member.name
            for signature, opener in _OPENERS.items():
                if magic.startswith(signature):
                    inner = stack.enter_context(opener(raw))
            data = io.BufferedReader(inner, _PEEK_BYTES)
            yield Stream(name, unpacked_name(inner_name).suffix.lower(), data, share_read)
        except (EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, OSError) as error:
            if isinstance(error, OSError) and error.errno:  # the system's fault, not the archive's
                raise
            raise InputError(f"{name}: the archive is damaged ({error}). The download may be cut short.") from None


def _zip_member(raw: IO[bytes], name: str) -> IO[bytes] | None:
    """Open the archive's one file, unless it is a document. fastText's own archives hold a .vec beside its .bin."""
    try:
        archive = zipfile.ZipFile(raw)
        if any(map(_DOCUMENT_MEMBER.fullmatch, archive.namelist())):
            raw.seek(0)
            return None
        files = [file for file in archive.namelist() if not re.search(r"/$|(^|/)\.[^/]*$", file)]
        chosen = [file for file in files if file.endswith(".vec")] or files
        if len(chosen) == 1:
            return archive.open(chosen[0])
    except (RuntimeError, OSError, UnicodeError) as error:  # a password, Windows' Deflate64, or damage
        raise InputError(f"{name}: the archive cannot be read here ({error}). Unpack it first.") from None
    raise InputError(
        f"{name}: the archive holds {len(files)} files ({', '.join(files[:5])}). Unpack it and choose one."
    )
