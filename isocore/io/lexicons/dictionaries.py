"""Dictionaries made of entries: FreeDict's TEI, LIFT and Wiktionary's records. Each becomes a table for a language."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from isocore.core.errors import InputError
from isocore.core.lexicon.glosses import bare_item, listed
from isocore.core.limits import MAX_LEXICON_LINES
from isocore.io.languages import language_names
from isocore.io.streams import Stream
from isocore.io.tables import Table, too_large

GLOSSES = "glosses of "
PROPOSAL_NOTE = "isocore-proposal"
"""The type of the note on a sense that a draft has proposed."""
_XML_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"


class Language(NamedTuple):
    """That of a translation, as the file gives it. Wiktionary's glosses go by the language that they explain."""

    code: str
    name: str = ""
    glossed: bool = False

    @property
    def english_name(self) -> str:
        return language_names().get(self.code.lower()) or self.name or self.code

    @property
    def title(self) -> str:
        return (
            GLOSSES * self.glossed
            + (self.name or self.english_name)
            + f" ({self.code})" * bool(self.name and self.code)
        )

    def answers_to(self, wanted: str) -> bool:
        """Say whether this is the wanted language. A file that names none has any."""
        asked = wanted.lower().removeprefix(GLOSSES * self.glossed)
        names = self.title.removeprefix(GLOSSES), self.english_name, self.name, self.code
        return not self.title or not {asked, Language(asked).english_name.lower()}.isdisjoint(map(str.lower, names))


class DictionaryEntry(NamedTuple):
    headwords: list[str]
    translations: list[tuple[Language, str]]
    language: str = ""
    """That of the headwords."""


def tei_entry(entry: Element) -> DictionaryEntry:
    """Read a TEI entry. Its definitions count only if it has no translations, beside which they are monolingual."""
    forms = (form for form in entry.findall("form") if form.get("type") not in ("infl", "inflected"))
    found = list(_tei_translations(entry)) or [
        ("", text) for text in entry.findall("def") + entry.findall(".//sense/def")
    ]
    translations = [(Language(text.get(_XML_LANGUAGE, code)), _text(text)) for code, text in found]
    return DictionaryEntry([_text(orth) for form in forms for orth in form.findall("orth")], translations)


def _tei_translations(element: Element) -> Iterator[tuple[str, Element]]:
    """Yield an entry's translations with their languages, without those of its examples and related entries."""
    for child in element:
        tag, kind, code = child.tag, child.get("type"), child.get(_XML_LANGUAGE, "")
        if tag == "cit":
            quotes = child.findall("quote") + child.findall("form/orth")
            yield from ((code, quote) for quote in quotes if (kind or quote.get("type", "")).startswith("trans"))
        elif tag == "tr":
            yield code, child
        elif tag in ("sense", "hom", "trans"):
            yield from _tei_translations(child)


def lift_entry(entry: Element) -> DictionaryEntry:
    """Read a LIFT entry: its citation form or else its lexeme, and each sense's gloss or else its definition."""
    headwords: list[str] = []
    for path in ("citation/form", "lexical-unit/form"):
        forms = [form for form in entry.findall(path) if "audio" not in form.get("lang", "") and _lift_text(form)]
        spelled = [form for form in forms if "fonipa" not in form.get("lang", "")]
        headwords = headwords or list(map(_lift_text, spelled or forms))
    found: list[Element] = []
    for sense in (*entry.findall("sense"), *entry.iter("subsense")):
        if _is_unchecked(sense):
            continue
        glosses = list(filter(_lift_text, sense.findall("gloss")))
        glossed = {gloss.get("lang") for gloss in glosses}
        found += glosses + [form for form in sense.findall("definition/form") if form.get("lang") not in glossed]
    return DictionaryEntry(headwords, [(Language(form.get("lang", "")), _lift_text(form)) for form in found])


def _is_unchecked(sense: Element) -> bool:
    """Say whether a sense is a draft's proposal whose status has not been changed."""
    marks = f"note[@type='{PROPOSAL_NOTE}']", "trait[@name='status'][@value='Pending']"
    return all(sense.find(mark) is not None for mark in marks)


def _lift_text(form: Element) -> str:
    return "".join(map(_text, form.findall("text")))


def _text(element: Element) -> str:
    return " ".join("".join(element.itertext()).split())


def wiktionary_entry(record: dict[str, Any]) -> DictionaryEntry:
    senses, language = objects(record, "senses"), _language(record)
    found = (translation for holder in (record, *senses) for translation in objects(holder, "translations"))
    translations = [(_language(translation), str(translation.get("word") or "").strip()) for translation in found]
    for sense in senses:
        if isinstance(sense.get("glosses"), list) and not sense.keys() & {"form_of", "alt_of"}:
            items = (item for gloss in sense["glosses"][-1:] for item in listed(str(gloss)))  # the others head it
            translations += [(language._replace(glossed=True), bare_item(item)) for item in items]
    return DictionaryEntry([str(record["word"]).strip()], translations, language.english_name)


def _language(record: dict[str, Any]) -> Language:
    return Language(str(record.get("lang_code") or record.get("code") or ""), str(record.get("lang") or ""))


def objects(record: dict[str, Any], key: str) -> list[dict[str, Any]]:
    return [item for item in items if isinstance(item, dict)] if isinstance(items := record.get(key), list) else []


def by_language(stream: Stream, entries: Iterable[DictionaryEntry], wanted: str | None) -> dict[str, Table]:
    """Return the table of the ``wanted`` language or, with none, a table by each language's title.

    Only the first of them has rows, since a whole Wiktionary has millions. It is one of glosses if the file has more
    of those than translations. Those of English words do not count: they are English too.
    """
    sizes: Counter[Language] = Counter()
    first_names: dict[bool, str] = {}
    kept: dict[bool, dict[str, list[list[str]]]] = {False: defaultdict(list), True: defaultdict(list)}
    untranslated = 0
    for entry in entries:
        untranslated += not any(translation for _, translation in entry.translations)
        for language, translation in (found for found in entry.translations if found[1]):
            sizes[language] += 1
            first_name = first_names.setdefault(language.glossed, language.english_name)
            if language.answers_to(wanted) if wanted else language.english_name == first_name:
                rows = kept[language.glossed][entry.language]
                rows += ([headword, translation] for headword in entry.headwords if headword)
                if len(rows) > MAX_LEXICON_LINES:
                    raise too_large(stream.name)
    if not sizes:
        raise stream.fault("the dictionary holds no word with a translation. Files that it includes are not read.")
    glosses = sum(size for language, size in sizes.items() if language.glossed and language.english_name != "English")
    translations = sum(size for language, size in sizes.items() if not language.glossed)
    glossed = not kept[False] or (not wanted and glosses > translations)
    ordered = sorted(sizes, key=lambda language: language.glossed != glossed)
    titles = list({(language.glossed, language.english_name): language.title for language in ordered}.values())
    if not kept[glossed]:
        raise InputError(f'{stream.name} has no language "{wanted}". It has {some(titles)}.')
    source, *others = sorted(kept[glossed], key=lambda name: -len(kept[glossed][name]))
    notes = (f"Its {source} entries were read, and not those in {some(others)}.",) * bool(others)
    notes += (f"Entries with no translation were left out: {untranslated:,}.",) * bool(untranslated)
    pairs = map(list, dict.fromkeys(map(tuple, kept[glossed][source])))
    table = Table(stream.name, list(enumerate([["source", "target"], *pairs])), notes=notes, titled=True)
    return {wanted: table} if wanted else dict.fromkeys(titles, Table(stream.name, [])) | {titles[0]: table}


def some(items: Iterable[object], most: int = 12) -> str:
    names = list(map(str, items))
    return ", ".join(names[:most]) + ", …" * (len(names) > most)
