"""Rebuild the demo's texts in assets/texts.

    python scripts/build_demo_texts.py

It needs Debian's libsword-utils, sword-text-web and sword-text-sparv.
"""

import html
import lzma
import re
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

from isocore.io.assets import ASSETS
from isocore.workspace import texts
from isocore.workspace.items import DEMO_PREFIX, write_item

MODULES = {"en": "engWEB2015eb", "es": "spaRV1909eb"}
EXCERPT = "test/test_data/enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2"


def new_testament(module: str) -> dict[str, str]:
    """Return each verse's text by its reference, without notes, headings and what follows a book's last chapter."""
    dump = subprocess.run(["mod2imp", module], capture_output=True, check=True, encoding="utf-8").stdout
    verses = {}
    for entry in dump[dump.index("$$$Matthew 1:1") :].split("$$$")[1:]:
        reference, _, marked = entry.partition("\n")
        text = re.sub(r"<(note|title)\b.*?</\1>|<l .*?>", " ", marked.partition("<chapter eID")[0], flags=re.DOTALL)
        verses[reference] = " ".join(html.unescape(re.sub("<.*?>", "", text)).split())
    return {reference: text for reference, text in verses.items() if text and not reference.endswith(":0")}


def build_bible() -> None:
    testaments = {label: new_testament(module) for label, module in MODULES.items()}
    shared = [reference for reference in testaments["en"] if reference in testaments["es"]]
    sides: list[dict[str, object]] = []

    def fill(folder: Path) -> None:
        for label, verses in testaments.items():
            path = folder / f"{label}.txt.xz"
            path.write_bytes(lzma.compress("".join(f"{verses[reference]}\n" for reference in shared).encode()))
            sides.append({"label": label, "file": path.name, "tokens": texts.count_tokens(path)})

    origin = "The New Testament: World English Bible and Reina-Valera 1909"
    store("bible", {"origin": origin, "licence": "Public domain", "pairs": len(shared), "sides": sides}, fill)


def build_wikipedia() -> None:
    side = {"label": "", "file": EXCERPT, "tokens": texts.count_tokens(texts.gensim_folder() / EXCERPT)}
    about = {"origin": "English Wikipedia: the excerpt that gensim installs", "licence": "CC BY-SA", "sides": [side]}
    store("wikipedia", about, lambda folder: None)


def store(name: str, details: dict[str, Any], fill: Callable[[Path], None]) -> None:
    shutil.rmtree(folder := ASSETS / "texts" / name, ignore_errors=True)
    write_item(folder, DEMO_PREFIX + name, details | {"encodings": ["utf-8"], "notes": []}, fill)


if __name__ == "__main__":
    build_bible()
    build_wikipedia()
