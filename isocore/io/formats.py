"""Telling from a file's opening what it is, so that one that cannot be read is refused by its name."""

import codecs
import re
import struct
import zipfile
from collections.abc import Collection

from isocore.io.streams import Stream

WORKBOOK, NPZ, NPY, PARQUET = "an Excel workbook", "a NumPy archive", "a NumPy array", "a Parquet table"
TEI, JSON, FASTTEXT, BINARY = "a TEI dictionary", "JSON", "a fastText model", "a binary file"

SAFETENSORS = "a safetensors file"
_WEB_PAGE, _PICKLE, _OLD_FASTTEXT = "a web page", "a Python pickle", "a fastText model in the format of before 2017"
_OPENINGS = {
    rb"\x93NUMPY": NPY,
    rb"PAR1[\x00-\x1f]": PARQUET,
    rb"\xba\x16\x4f\x2f": FASTTEXT,
    rb"\x80[\x02-\x05]": _PICKLE,
    rb"version https://git-lfs": "a Git LFS pointer",
    rb"(?=.{0,256}\x00).{257}ustar[\x00 ]": "a tar archive",
    rb"7z\xbc\xaf": "a 7-Zip archive",
    rb"Rar!\x1a": "a RAR archive",
    rb"\x28\xb5\x2f\xfd": "a Zstandard archive",
    rb"\xd0\xcf\x11\xe0": "an old Excel or Word file",
    rb"%PDF-": "a PDF",
    rb"\{\\rtf": "an RTF document",
    rb"\x89HDF": "an HDF5 file",
    rb"MATLAB \d": "a MATLAB file",
    rb"RD[ABX]\d\n|X\n\x00\x00\x00": "an R data file",
    rb"SQLite format": "an SQLite database",
    rb"ARROW1\x00": "an Arrow (Feather) file",
    rb"GGUF[\x00-\x09]": "a GGUF model",
    rb'.{4}\x00{4}\{\s*"': SAFETENSORS,
    rb"\x89PNG|\xff\xd8\xff": "a picture",
}
_TEXTS = {
    r"(?i:\s*(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)?<(!doctype html|html|error>))": _WEB_PAGE,
    r"\s*(<[?!].*?)?<TEI\b": TEI,
    r"\s*(<[?!].*?)?<tmx\b": "a TMX translation memory",
    r"\s*(<[?!].*?)?<lift\b": "a LIFT dictionary",
    r"\s*(<[?!].*?)?<xdxf\b": "an XDXF dictionary",
    r"\s*(<[?!].*?)?<(martif|tbx)\b": "a TBX term base",
    r"\s*(<[?!].*?)?<xliff\b": "an XLIFF file",
    r"\s*<\?xml": "XML",
    r'\s*(\[\s*)*\{\s*"([^"\\\n]|\\.)*"\s*:|\s*\[\s*\[\s*["\d-]': JSON,
    r"#(NAME|INDEX_LANGUAGE)\s": "a Lingvo DSL dictionary",
    r"(#[^\n]*\n)*\S+ \S+ \[[^\]\n]*\] /": "a CEDICT dictionary",
    r"(#[^\n]*\n)*\S+ (\[[^\]\n]*\] )?/[^\n]+/\r?\n": "an EDICT dictionary",
    r"(( [^\t\n]*)?(\t[\w+/]+){2}\n)*\s*00-?database": "a dictd dictionary",
    r"StarDict's dict ifo": "a StarDict dictionary",
    r"\\_sh v\d|\\lx ": "a Toolbox (SFM) dictionary",
    r'(\s*#[^\n]*\n)*\s*msgid "': "a gettext PO file",
}
_MEMBERS = {
    r"xl/workbook\.xml": WORKBOOK,
    r"xl/workbook\.bin": "a binary Excel workbook",
    r"word/document\.xml": "a Word document",
    r"content\.xml": "an OpenDocument file",
    r".*/data\.pkl": "a PyTorch file",
    r".*\.npy": NPZ,
}
_ADVICE = {
    _WEB_PAGE: ", probably a failed download. Download the file again.",
    _PICKLE: ", which isocore never opens because a pickle can run code. "
    "In gensim, export it with model.wv.save_word2vec_format().",
    _OLD_FASTTEXT: ". Use its .vec file.",
    "a PyTorch file": ", which holds a pickle, and isocore never opens one. Save the matrix with numpy.save.",
    "a Git LFS pointer": ", not the file itself. Run git lfs pull.",
    "a dictd dictionary": ". FreeDict has the same as TEI, which is read.",
} | dict.fromkeys([f"a {name} archive" for name in ("tar", "7-Zip", "RAR", "Zstandard")], ". Unpack it first.")
_SNIFFED_BYTES = 4_096


def recognise(stream: Stream, reads: Collection[str], otherwise: str) -> str | None:
    """Return which of ``reads`` the file is, or ``None`` for plain text. Any other format is refused."""
    if (name := name_of(stream)) is None or name in reads:
        return name
    shown = f"{name} ({stream.suffix})" if name == BINARY and stream.suffix else name
    raise stream.fault(f"this is {shown}{_ADVICE.get(name, f', which is not read here. {otherwise}')}")


def name_of(stream: Stream) -> str | None:
    opening = stream.opening()[:_SNIFFED_BYTES]
    if opening.startswith(b"PK\x03\x04"):
        members = zipfile.ZipFile(stream.data).namelist()
        stream.data.seek(0)
        found = (name for mark, name in _MEMBERS.items() if any(re.fullmatch(mark, own) for own in members))
        return next(found, "an archive inside an archive")
    if name := next((name for mark, name in _OPENINGS.items() if re.match(mark, opening, re.DOTALL)), None):
        return name
    if _is_old_fasttext(opening):
        return _OLD_FASTTEXT
    wide = opening.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = opening.decode("utf-16" if wide else "utf-8-sig", errors="replace")
    if name := next((name for mark, name in _TEXTS.items() if re.match(mark, text, re.DOTALL)), None):
        return name
    return BINARY if re.search(r"[\x01-\x08]", text[:256]) and "\0" in text else None


def _is_old_fasttext(opening: bytes) -> bool:
    """It has no mark, and opens with its settings: dimensions, window, four more, the loss and the model."""
    if len(opening) < 32:
        return False
    dimension, window, *_, loss, model = struct.unpack("<8i", opening[:32])
    return 0 < dimension <= 5_000 and 0 < window <= 100 and 1 <= loss <= 4 and 1 <= model <= 3
