"""Telling which format a file has: one that is read by its content, and a foreign one by its ending."""

import re
import zipfile
from collections.abc import Collection

from isocore.io.streams import Stream

WORKBOOK, NPZ, NPY, PARQUET = "an Excel workbook", "a NumPy archive", "a NumPy array", "a Parquet table"
TEI, LIFT, TOOLBOX, JSON = "a TEI dictionary", "a LIFT dictionary", "a Toolbox (SFM) file", "JSON"
FASTTEXT, SAFETENSORS = "a fastText model", "a safetensors file"
TOOLBOX_FIELD = re.compile(r"\s*\\(\w+)(?:\s+(.*)|$)")

# These come under the name of the file that was wanted, so no ending gives them away.
_WEB_PAGE, _LFS_POINTER, _PICKLE = "a web page", "a Git LFS pointer", "a Python pickle"
_OPENINGS = {
    rb"\x93NUMPY": NPY,
    rb"PAR1[\x00-\x1f]": PARQUET,
    rb"\xba\x16\x4f\x2f": FASTTEXT,
    rb'.{4}\x00{4}\{\s*"': SAFETENSORS,
    rb"\x80[\x02-\x05]": _PICKLE,
    rb"version https://git-lfs": _LFS_POINTER,
}
_TEXTS = {
    r"(?i:\s*(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)?<(!doctype html|html|error>))": _WEB_PAGE,
    r"\s*(<[?!].*?)?<TEI\b": TEI,
    r"\s*(<[?!].*?)?<lift\b": LIFT,
    r'\s*(\[\s*)*\{\s*"([^"\\\n]|\\.)*"\s*:|\s*\[\s*\[\s*["\d-]': JSON,
    r"(.*\n)?\\(_sh v\d|lx\s)": TOOLBOX,
}
_TEXT_ENDINGS = {".dsl": "Lingvo DSL", ".u8": "CEDICT", ".index": "dictd", ".dz": "dictd", ".ifo": "StarDict"}
_TEXT_ENDINGS |= {".pdf": "PDF", ".rtf": "RTF", ".tmx": "TMX", ".po": "gettext PO"}
_ADVICE = {
    _WEB_PAGE: ", probably a failed download. Download the file again.",
    _LFS_POINTER: ", not the file itself. Run git lfs pull.",
    _PICKLE: ", which isocore never opens because a pickle can run code. "
    "In gensim, export it with model.wv.save_word2vec_format().",
    "a binary file (.pt)": ", probably PyTorch's, which holds a pickle. Save the matrix with numpy.save.",
} | {f"a binary file ({end})": ". Unpack it first." for end in (".tar", ".tgz", ".7z", ".rar", ".zst")}
_OPENING_BYTES = 4_096


def recognise(stream: Stream, reads: Collection[str], otherwise: str) -> str | None:
    """Return which of ``reads`` the file is, or ``None`` for plain text. Any other format is refused."""
    if (name := name_of(stream)) is None or name in reads:
        return name
    raise stream.fault(f"this is {name}{_ADVICE.get(name, f', which is not read here. {otherwise}')}")


def name_of(stream: Stream) -> str | None:
    opening, ending = stream.opening()[:_OPENING_BYTES], f" ({stream.suffix})" if stream.suffix else ""
    binary = f"a binary file{ending}"
    if opening.startswith(b"PK\x03\x04"):
        members = zipfile.ZipFile(stream.data).namelist()
        stream.data.seek(0)
        return WORKBOOK if "xl/workbook.xml" in members else NPZ if any(m.endswith(".npy") for m in members) else binary
    text = stream.opening_text()[:_OPENING_BYTES]
    names = [name for mark, name in _OPENINGS.items() if re.match(mark, opening, re.DOTALL)]
    names += [name for mark, name in _TEXTS.items() if re.match(mark, text, re.DOTALL)]
    if names or stream.suffix in _TEXT_ENDINGS:
        return names[0] if names else f"a {_TEXT_ENDINGS[stream.suffix]} file"
    lines = [line for line in text.splitlines() if line.strip()]
    if 2 * sum(bool(TOOLBOX_FIELD.match(line)) for line in lines) > len(lines):
        return TOOLBOX
    if text.lstrip().startswith("<" if stream.suffix in (".xml", ".lift", ".tei") else "<?xml"):
        return f"XML{ending}"
    return binary if "\0" in text and re.search(r"[\x01-\x08]|\A[^\n]*\0{8}", text[:256]) else None
