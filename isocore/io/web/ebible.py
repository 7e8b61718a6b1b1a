"""The eBible corpus: its list of translations, and where each one's verses are. Line n of every file is one verse."""

import csv
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from isocore.core.errors import InputError
from isocore.core.spelling import bare
from isocore.io.web.downloads import NoSuchFileError, mirrored, open_download

ENGLISH, ENGLISH_ID = "eng", "engwebp"
"""The World English Bible, which is in the public domain."""

_ADDRESS = "https://raw.githubusercontent.com/BibleNLP/ebible/main/"
_OLD_BOOKS, _NEW_BOOKS = 39, 27
_LEAST_LINES = 10


@dataclass(frozen=True)
class Translation:
    code: str
    """The language's, of ISO 639-3."""
    id: str
    language: str
    """Its name in English, and its own if that differs."""
    extent: str
    verses: int
    licence: str

    @property
    def full_id(self) -> str:
        """``CODE-ID``, which names this translation even where its id is the language's code."""
        return f"{self.code}-{self.id}"

    def is_called(self, name: str) -> bool:
        """Say whether a name or a code is this translation's. "German" also calls "German, Standard"."""
        names = [self.code, self.id, self.language, *re.split(r"[()]", self.language)]
        return bare(name) in {bare(form) for listed in names for form in (listed, listed.partition(",")[0])} - {""}

    def addresses(self) -> list[str]:
        """Return where its file may be: with the id's hyphens as underscores, or as they are."""
        ids = dict.fromkeys([self.id.replace("-", "_"), self.id])
        return [mirrored(_ADDRESS, f"corpus/{self.code}-{written}.txt") for written in ids]


def download_catalogue() -> list[Translation]:
    """Return the translations that may be passed on, by language and the fullest first."""
    rows, licences = _table("metadata/translations.csv", ",", "translationId"), {}
    with suppress(NoSuchFileError):  # the copyright line then stands alone
        for row in _table("metadata/licences.tsv", "\t", "ID"):
            licences[row["ID"].replace("-", "_")] = _licence(row)
    listed = (row for row in rows if row.get("Redistributable", "").lower() != "false")
    translations = (_translation(row, licences.get(row["translationId"].replace("-", "_"), "")) for row in listed)
    return sorted(translations, key=lambda translation: (bare(translation.language), -translation.verses))


def search(translations: Iterable[Translation], words: str) -> list[Translation]:
    return [one for one in translations if bare(words) in bare(one.language) or one.is_called(words)]


def translations_called(name: str, translations: Sequence[Translation]) -> list[Translation]:
    """Return a language's translations, the fullest first, or the one with that id."""
    by_code = [one for one in translations if name.strip().lower() in (one.code, one.full_id.lower())]
    found = by_code or [one for one in translations if one.is_called(name)]
    if len({one.code for one in found}) == 1:
        return sorted(found, key=lambda translation: -translation.verses)
    close = dict.fromkeys(f"{one.language} ({one.code})" for one in found or search(translations, name))
    cause = f'Several languages of eBible are called "{name}".' if found else f'eBible has no language "{name}".'
    choices = f" Give one of these, or its code: {'; '.join(list(close)[:8])}." * bool(close)
    raise InputError(f"{cause}{choices} isocore fetch --bible --list shows them all.")


def download(translation: Translation, folder: Path) -> Path | None:
    """Save a translation's verses in a folder. Return ``None`` if it is listed but has no file."""
    for address in translation.addresses():
        with suppress(NoSuchFileError), open_download(address) as stream:
            lines = [line for _, line in stream.lines("utf-8")]
            if len(lines) < _LEAST_LINES or lines[0].lstrip().lower().startswith(("<!doctype", "<html")):
                raise stream.fault("these are no verses. The server may have sent a message. Try again later.")
            (path := folder / address.rpartition("/")[2]).write_text("\n".join(lines) + "\n", "utf-8", newline="\n")
            return path
    return None


def _translation(row: dict[str, str], licence: str) -> Translation:
    old, new, verses = (
        sum(int(row.get(column) or 0) for column in columns)
        for columns in (["OTbooks"], ["NTbooks"], ["OTverses", "NTverses"])
    )
    extent = (
        "Portions" if new < _NEW_BOOKS else "Bible" if old >= _OLD_BOOKS else "New Testament" + " and more" * bool(old)
    )
    english, native = (row.get(column, "").strip() for column in ("languageNameInEnglish", "languageName"))
    language = f"{english} ({native})" if english and native and bare(english) != bare(native) else english or native
    holder = row.get("Copyright", "").strip()
    terms = licence if holder.lower() in ("", licence.lower()) else f"{licence}; {holder}".removeprefix("; ")
    return Translation(row["languageCode"], row["translationId"], language, extent, verses, terms or "See eBible.org")


def _licence(row: dict[str, str]) -> str:
    kind = row.get("Licence Type", "")
    return f"CC {kind.upper()} {row.get('Licence Version', '')}".strip() if kind.startswith("by") else kind


def _table(path: str, separator: str, key: str) -> list[dict[str, str]]:
    with open_download(mirrored(_ADDRESS, path)) as stream:
        lines = (line for _, line in stream.lines("utf-8"))
        # The tab-separated file is not quoted, and a title in it may open with a quotation mark.
        quoting: Literal[0, 3] = csv.QUOTE_NONE if separator == "\t" else csv.QUOTE_MINIMAL
        reader = csv.DictReader(lines, delimiter=separator, quoting=quoting, restval="")
        if key not in (reader.fieldnames or ()):
            raise stream.fault("this is not eBible's list. The server may have sent a message. Try again later.")
        return [row for row in reader if row[key]]
