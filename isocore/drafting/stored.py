"""A dictionary in the library: what its draft is made from, and the user's answers. The draft itself is cached.

Its folder has the seeds and its own copy of the texts, ``answers.json``, and in ``additions.json`` what came later.
"""

import secrets
import shutil
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from itertools import chain, filterfalse, islice
from pathlib import Path
from typing import Any, Literal, TypeAlias

from filelock import FileLock

from isocore.core.errors import InputError
from isocore.core.lexicon import Lexicon
from isocore.core.limits import DEFAULT_MAX_WORDS
from isocore.core.space import Space
from isocore.drafting.answers import NO_LEXICON, Answers, Verdict, WordList
from isocore.evaluation.lexicon_audit import seems_swapped
from isocore.io.atomic import read_json, write_json
from isocore.io.corpora import corpus_files, read_corpus
from isocore.io.lexicons.drafts import OwnCells
from isocore.io.parallel import read_parallel
from isocore.io.streams import unpacked_name
from isocore.text.tokens import tokenizer
from isocore.word_alignment.bitext import TextSide
from isocore.workspace import Workspace, entries
from isocore.workspace.items import Item, check_name

Role: TypeAlias = Literal["source", "target"]
ROLES: tuple[Role, Role] = "source", "target"
_ANSWERS, _ADDITIONS = "answers.json", "additions.json"
_FOLDERS = "texts/source", "texts/target/parallel", "texts/target/own"
_SAMPLED_PASSAGES = 5_000


@dataclass(frozen=True)
class Earlier:
    """How a draft stood before something was added to it."""

    added: str
    entries: int
    """At the headline's precision."""
    p_at_1: float | None
    calibrated: bool


@dataclass(frozen=True)
class StoredDictionary:
    """Its sides are stored in one order, and the setting ``reverse`` says if it translates the other way."""

    workspace: Workspace
    item: Item

    @classmethod
    def add(
        cls,
        workspace: Workspace,
        name: str,
        spaces: tuple[str | None, str | None],
        seeds: Lexicon = NO_LEXICON,
        *,
        parallel: tuple[Path, Path] | None = None,
        text: Path | None = None,
        **settings: Any,
    ) -> "StoredDictionary":
        """Store one, with its own copy of the seeds and the texts. ``settings`` go to ``isocore.dictionary``."""
        stored, texts = workspace.space_items(), dict(zip(_FOLDERS, (*(parallel or (None, None)), text), strict=True))
        sides = {
            role: space and {"name": space, "folder": stored[space].folder.name if space in stored else None}
            for role, space in zip(ROLES, spaces, strict=True)
        }

        def fill(folder: Path) -> None:
            entries.write_lexicon(seeds, folder)
            for place, path in ((folder / place, path) for place, path in texts.items() if path):
                for file in corpus_files(path):
                    (copy := place / file.relative_to(path.parent)).parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(file, copy)

        details = entries.lexicon_details(seeds) | sides | {"settings": settings}
        return cls(workspace, workspace.folder("dictionaries").add(check_name(name), details, fill))

    @property
    def settings(self) -> dict[str, Any]:
        return self.item.checked().details["settings"]

    @property
    def last_used(self) -> float:
        return max(file.stat().st_mtime for file in self.item.folder.glob("[!.]*.json"))

    @property
    def seeds(self) -> Lexicon:
        first, added = entries.open_lexicon(self.item), self._additions()
        pairs = tuple((source, target) for source, target in added.get("pairs", ()))
        return Lexicon(first.pairs + pairs, "Your word lists", first.origin, (*first.notes, *added.get("notes", ())))

    @property
    def own_cells(self) -> OwnCells:
        added = self._additions()
        return OwnCells(tuple(added.get("columns", ())), tuple(map(tuple, added.get("cells", ()))))

    @property
    def earlier(self) -> Earlier | None:
        return Earlier(**before) if (before := self._additions().get("earlier")) else None

    @property
    def parallel(self) -> tuple[Path, Path] | None:
        folders = self._additions().get("parallel", _FOLDERS[:2])
        found = [path for folder in folders for path in (self.item.folder / folder).glob("*")]
        return (found[0], found[1]) if len(found) == 2 else None

    @property
    def target_texts(self) -> Path | None:
        """The folder of all the text in the target language that it was started with."""
        return folder if (folder := self.item.folder / "texts" / "target").is_dir() else None

    @property
    def corpus(self) -> Path | None:
        """Its text in the target language that has no translation."""
        return next((self.item.folder / _FOLDERS[2]).glob("*"), None)

    @property
    def made_from(self) -> tuple[str | None, str | None, tuple[tuple[str, str], ...], bool]:
        """Its two spaces' names, its seed pairs, and whether it has a parallel text."""
        return self.space_name("source"), self.space_name("target"), self.seeds.pairs, self.parallel is not None

    def space_name(self, role: Role) -> str | None:
        """Return what its source or target space is called now, or ``None`` if the workspace lacks it."""
        if not (wanted := self.item.checked().details[role]):
            return None
        items = self.workspace.space_items()
        users = (name for name, item in items.items() if item.folder.is_relative_to(self.workspace.root))
        renamed = [name for name in users if items[name].folder.name == wanted["folder"]]
        if not wanted["folder"]:  # its run was trained after it was stored
            run, _, snapshot = wanted["name"].partition("/")
            runs = self.workspace.folder("runs").items().values()
            renamed = [f"{item.name}/{snapshot}" for item in runs if run in item.details.get("former_names", ())]
        return next((name for name in (*renamed, wanted["name"]) if name in items), None)

    def space(self, role: Role) -> Space | None:
        if (name := self.space_name(role)) is None and (wanted := self.item.details[role]):
            raise InputError(
                f'The {role} of "{self.item.name}", the space "{wanted["name"]}", is not in the workspace. '
                "Restore it, or add it again under that name. Your answers are kept."
            )
        return self.workspace.space(name) if name else None

    def answers(self, *, fitted: bool = False) -> Answers:
        """Return all the answers, or those that the draft was last fitted with."""
        try:
            listed = read_json(self.item.folder / _ANSWERS)["fitted" if fitted else "given"]
            return Answers().changed(listed)
        except FileNotFoundError:
            return Answers()
        except (KeyError, TypeError, ValueError):
            raise InputError(
                f'The answers of "{self.item.name}" are damaged: see {self.item.folder / _ANSWERS}.'
            ) from None

    def answer(self, changes: Iterable[tuple[str, str, Verdict | None]]) -> None:
        """Store answers at once. ``None`` takes one back."""
        with self._lock():
            self._write(self.answers().changed(changes), self.answers(fitted=True))

    def refit(self) -> None:
        """Let the draft be fitted with every answer so far."""
        with self._lock():
            self._write(self.answers(), self.answers())

    def add_list(self, word_list: WordList, earlier: Earlier | None = None) -> int:
        """Add seeds, or what a draft's file says. Return how many of the user's entries that has changed."""
        vocabularies = self._vocabularies()
        word_list = word_list.oriented(*vocabularies)
        # Its first seeds are stored as they came, and all the seeds are turned together when it is drafted.
        turned = seems_swapped(self.seeds, *vocabularies)
        seeds = set((self.seeds.swapped() if turned else self.seeds).pairs)
        new = Lexicon(tuple(pair for pair in word_list.seeds.pairs if pair not in seeds))
        with self._lock():
            added, before = self._additions(), self.answers()
            corrected = before.changed((*pair, "rejected" if pair in seeds else None) for pair in word_list.typed_over)
            answers = corrected + word_list.answers
            pairs = [*added.get("pairs", ()), *(new.swapped() if turned else new).pairs]
            notes = [*added.get("notes", ()), *(f"{word_list.seeds.origin}: {note}" for note in word_list.seeds.notes)]
            self._write(answers, answers)
            self._add({"pairs": pairs, "notes": notes, **asdict(self.own_cells + word_list.own_cells)}, earlier)
        return sum(answers.verdicts.get(pair) != before.verdicts.get(pair) for pair in {*seeds, *before.verdicts})

    def add_parallel(self, sides: tuple[Path, Path], earlier: Earlier | None = None) -> None:
        """Add a parallel text in UTF-8, whose sides may be in either order. It is joined to the one that there is."""
        known = self._vocabularies()[bool(self.settings.get("reverse"))]
        shares = [
            sum(known.find(word) is not None for word in _vocabulary(side, "utf-8").words[:200]) for side in sides
        ]
        sides = sides if shares[0] >= shares[1] else (sides[1], sides[0])
        with self._lock():
            had = _passages(self.parallel, self._encoding) if self.parallel else []
            if not (new := list(filterfalse(set(had).__contains__, _passages(sides, "utf-8")))):
                raise InputError(f'"{self.item.name}" has every passage of that text already.')
            folders = [f"texts/joined-{secrets.token_hex(4)}/{role}" for role in ROLES]
            for column, (folder, named) in enumerate(zip(folders, self.parallel or sides, strict=True)):
                (self.item.folder / folder).mkdir(parents=True)
                lines = "".join(f"{pair[column]}\n" for pair in had + new)
                file = self.item.folder / folder / f"{unpacked_name(named.name).stem}.txt"
                file.write_text(lines, encoding="utf-8", newline="\n")
            self._add({"parallel": folders}, earlier)
            self._write(self.answers(), self.answers())

    def arguments(self) -> dict[str, Any]:
        """Return the arguments of ``isocore.dictionary`` that give its draft."""
        fitted, spaces = self.answers(fitted=True), [self.space(role) for role in ROLES]
        return {
            "source": spaces[0],
            "target": spaces[1],
            "train": self.seeds or None,
            "documents": self.parallel,
            "accepted": Lexicon(fitted.pairs("accepted")),
            "rejected": Lexicon(fitted.pairs("rejected")),
            "max_words": max(map(len, filter(None, spaces)), default=DEFAULT_MAX_WORDS),
            "workspace": self.workspace,
            **self.settings,
            "encoding": self._encoding,
        }

    @property
    def _encoding(self) -> str:
        """That of the parallel text."""
        return "utf-8" if "parallel" in self._additions() else self.settings.get("encoding", "utf-8")

    def _vocabularies(self) -> tuple[Space, Space]:
        """Return words of the language that it translates from, and of the other."""
        texts = self.parallel or (None, self.corpus)
        source, target = (
            _vocabulary(text, self._encoding) if text else self.space(role)
            for role, text in zip(ROLES, texts, strict=True)
        )
        assert source and target
        return (target, source) if self.settings.get("reverse") else (source, target)

    def _additions(self) -> dict[str, Any]:
        try:
            return read_json(self.item.folder / _ADDITIONS)
        except FileNotFoundError:
            return {}
        except ValueError:
            raise InputError(
                f'What was added to "{self.item.name}" is damaged: see {self.item.folder / _ADDITIONS}.'
            ) from None

    def _add(self, changes: dict[str, Any], earlier: Earlier | None) -> None:
        write_json(
            self.item.folder / _ADDITIONS, self._additions() | changes | {"earlier": earlier and asdict(earlier)}
        )

    def _write(self, given: Answers, fitted: Answers) -> None:
        write_json(self.item.folder / _ANSWERS, {"given": given.given, "fitted": fitted.given})

    def _lock(self) -> FileLock:
        return FileLock(self.item.folder / f".{_ANSWERS}.lock")


def _passages(sides: tuple[Path, Path], encoding: str) -> list[tuple[str, ...]]:
    return [tuple(" ".join(text.split()) for text in pair) for pair in read_parallel(sides, encoding, []) if all(pair)]


def _vocabulary(text: Path, encoding: str) -> Space:
    """Return the words of a text's opening, the commonest first."""
    split, opening = tokenizer("words"), islice(read_corpus(text, encoding=encoding), _SAMPLED_PASSAGES)
    return TextSide.of(
        text.name, [passage.text for passage in opening], lambda line: list(chain(*split(line)))
    ).vocabulary
