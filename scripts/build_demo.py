"""Rebuild the demo spaces, lexicons and dictionary in assets/. assets/CREDITS.md says where the inputs come from.

    python scripts/build_demo.py DATA /usr/share/dictd

DATA holds the vector files that SPACES names. The second folder holds
FreeDict's dictionaries, as Debian's dict-freedict-eng-spa and dict-freedict-eng-jpn install them.
"""

import gzip
import re
import shutil
import sys
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from isocore import Lexicon, Space, Workspace, align, dictionary, read_space, regions, whatif
from isocore.api.for_pages.dictionaries import DEMO, RECORDED_DRAFT
from isocore.api.for_pages.searches import RECORDED_SEARCH, RecordedGame, play, recorded_game_file, watch_search
from isocore.api.for_pages.word_maps import RECORDED_MAP
from isocore.api.texts.what_if import RECORDED_EXAMPLE
from isocore.atlas import layout
from isocore.atlas.topics import find_topics
from isocore.atlas.word_map import whole_map
from isocore.drafting.stored import StoredDictionary
from isocore.io.assets import ASSETS
from isocore.lessons import hartmann
from isocore.workspace import entries, packing
from isocore.workspace.items import DEMO_PREFIX, write_item

WORDS, DRAFTED = 10_000, 5_000
SPACES = {
    "en": ("vectors/en", "English: spaCy en_core_web_lg", "CC0"),
    "es": ("vectors/es", "Spanish: spaCy es_core_news_md (fastText CBOW)", "CC0"),
    "ja": ("vectors/ja", "Japanese: chiVe, by way of spaCy ja_core_news_md", "Apache-2.0"),
    "es-small": ("small/novels-250k.es", "Spanish: fastText on 250,000 tokens of the ELTeC novels", "CC0"),
    "novels-a": ("algorithms/sgns.a", "English: SGNS on one half of the ELTeC novels", "CC0"),
    "novels-b": ("algorithms/sgns.b", "English: SGNS on the other half of the ELTeC novels", "CC0"),
}
LEXICONS = {
    "es": ("eng-spa", "FreeDict English-Spanish 0.3.1", "GPL-2.0-or-later"),
    "ja": ("eng-jpn", "FreeDict+WikDict English-Japanese 2022.11.18", "CC-BY-SA-3.0"),
}


def freedict_pairs(path: Path) -> Iterator[tuple[str, str]]:
    """Yield each headword with its translations.

    An entry opens with "headword /pronunciation/". Its translations are on the next line and on numbered
    lines; other lines explain a sense in English.
    """
    headword, first = "", False
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        for line in lines:
            if opening := re.match(r"(\S[^/]*) /.*/", line):
                headword, first = opening[1], True
            elif first or re.match(r"\d+\. ", line):
                first = False
                for word in re.sub(r"^\d+\. | \d+\.$", "", line.strip()).split(", "):
                    yield headword, word


def demo_lexicon(path: Path, source: Space, target: Space) -> Lexicon:
    """Keep the pairs that the two spaces have, the most frequent source word first."""
    pairs = Lexicon(tuple(freedict_pairs(path))).resolve(source, target).pairs
    rows = sorted(zip(pairs.source, pairs.target, strict=True))
    return Lexicon(tuple((source.words[left], target.words[right]) for left, right in rows))


def record_draft() -> None:
    workspace, folder = Workspace(), RECORDED_DRAFT.parent
    seeds, sides = workspace.lexicon("demo/en-es"), {"source": "demo/en", "target": "demo/es-small"}
    details = entries.lexicon_details(seeds) | {role: {"name": name, "folder": None} for role, name in sides.items()}
    shutil.rmtree(folder, ignore_errors=True)
    item = write_item(folder, DEMO, details | {"settings": {"words": DRAFTED}}, partial(entries.write_lexicon, seeds))
    packing.save(dictionary(**StoredDictionary(workspace, item).arguments()), RECORDED_DRAFT, compressed=True)


def record_what_if() -> None:
    packing.save(whatif("demo/en", documents="demo/bible"), RECORDED_EXAMPLE, compressed=True)


def record_search() -> None:
    workspace = Workspace()
    spaces = workspace.space("demo/en"), workspace.space("demo/es")
    packing.save(watch_search(*spaces, workspace.lexicon("demo/en-es"), seed=0), RECORDED_SEARCH, compressed=True)


def record_layouts() -> None:
    workspace = Workspace()
    shutil.rmtree(ASSETS / "layouts", ignore_errors=True)
    (ASSETS / "layouts").mkdir()
    for space in (workspace.space(DEMO_PREFIX + name) for name in SPACES):
        np.save(layout.recorded_layout_file(space), layout.by_umap(space, find_topics(space).of_word))


def record_map() -> None:
    result = align("demo/en", "demo/es", lexicon="demo/en-es")
    packing.save(whole_map(result, regions(result)), RECORDED_MAP, compressed=True)


def record_games() -> None:
    """Play the lesson's games as the Adversarial page would, on the spaces that the recorded study keeps."""
    (ASSETS / "games").mkdir(exist_ok=True)
    for algorithms in hartmann.GAMES:
        source, target = map(Workspace().space, hartmann.spaces_of(*algorithms))
        played = play(source, target, Lexicon.stand_in(source, target), preset="default", settings={}, seed=0)
        assert played.motion and played.result.p_at_1 is not None
        packing.save(
            RecordedGame(played.motion, played.result.p_at_1), recorded_game_file(*algorithms), compressed=True
        )


def main(data: Path, dictionaries: Path) -> None:
    spaces = {}
    for name, (file, origin, licence) in SPACES.items():
        spaces[name] = space = replace(read_space(data / f"{file}.vec.xz", WORDS), origin=origin, notes=())
        shutil.rmtree(folder := ASSETS / "spaces" / name, ignore_errors=True)
        details = entries.space_details(space) | {"licence": licence}
        write_item(folder, DEMO_PREFIX + name, details, partial(entries.write_space, space, compact=True))
    for name, (file, origin, licence) in LEXICONS.items():
        lexicon = demo_lexicon(dictionaries / f"freedict-{file}.dict.dz", spaces["en"], spaces[name])
        shutil.rmtree(folder := ASSETS / "lexicons" / f"en-{name}", ignore_errors=True)
        details = entries.lexicon_details(replace(lexicon, origin=origin)) | {"licence": licence}
        write_item(folder, f"{DEMO_PREFIX}en-{name}", details, partial(entries.write_lexicon, lexicon))
    record_draft()
    record_search()
    record_what_if()
    record_layouts()
    record_map()
    record_games()


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
