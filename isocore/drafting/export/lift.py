"""LIFT 0.13, the exchange format of FieldWorks and WeSay.

An id follows from the headword and the gloss alone, so a later export updates what an earlier one was imported as.
"""

import uuid
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from isocore.core.version import __version__
from isocore.drafting.export.articles import Edition, Sense
from isocore.io.lexicons.dictionaries import PROPOSAL_NOTE
from isocore.io.tables import fit_for_xml

_NAMESPACE = uuid.UUID("8f0c5b2e-6d0a-4c57-9a53-1c7f3e9b4d21")


def to_lift(edition: Edition) -> bytes:
    lift, source = Element("lift", version="0.13", producer=f"isocore {__version__}"), edition.codes[0]
    for article in edition.articles:
        guid = _guid(article.headword)
        entry = SubElement(lift, "entry", id=f"{fit_for_xml(article.headword)}_{guid}", guid=guid)
        _add_text(SubElement(entry, "lexical-unit"), source, article.headword)
        for form in article.forms:
            _add_text(SubElement(entry, "variant"), source, form)
        for sense in article.senses:
            _add_sense(SubElement(entry, "sense", id=_guid(article.headword, sense.gloss)), sense, edition.codes)
    indent(lift)
    return tostring(lift, encoding="utf-8", xml_declaration=True)


def _add_sense(element: Element, sense: Sense, codes: tuple[str, str]) -> None:
    _add_text(element, codes[1], sense.gloss, "gloss")
    SubElement(element, "trait", name="status", value="Confirmed" if sense.probability is None else "Pending")
    if sense.probability is not None:
        remark = f"Proposed for {', '.join(sense.forms)}, with a probability of {sense.probability:.0%}. Not checked."
        _add_text(SubElement(element, "note", type=PROPOSAL_NOTE), "en", remark)
    if sense.example:
        _add_text(example := SubElement(element, "example"), codes[0], sense.example[0].line)
        _add_text(SubElement(example, "translation"), codes[1], sense.example[1].line)


def _add_text(parent: Element, language: str, text: str, tag: str = "form") -> None:
    SubElement(SubElement(parent, tag, lang=language), "text").text = fit_for_xml(text)


def _guid(*words: str) -> str:
    return str(uuid.uuid5(_NAMESPACE, ascii(words)))
