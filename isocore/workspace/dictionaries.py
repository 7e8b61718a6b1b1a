"""A dictionary in the library: what its draft is made from, and the user's answers. The draft itself is cached."""

import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

from filelock import FileLock

from isocore.core.errors import InputError
from isocore.core.lexicon import Lexicon
from isocore.core.space import Space
from isocore.io.atomic import read_json, write_json
from isocore.io.corpora import corpus_files
from isocore.io.lexicons.drafts import Status
from isocore.workspace import Workspace, entries
from isocore.workspace.items import Item, check_name

Answers: TypeAlias = dict[tuple[str, str], Status]
_ANSWERS = "answers.json"
_FOLDERS = "texts/source", "texts/target/parallel", "texts/target/own"


@dataclass(frozen=True)
class StoredDictionary:
    workspace: Workspace
    item: Item

    @classmethod
    def add(
        cls,
        workspace: Workspace,
        name: str,
        spaces: tuple[str, str],
        seeds: Lexicon,
        *,
        parallel: tuple[Path, Path] | None = None,
        text: Path | None = None,
        **settings: Any,
    ) -> "StoredDictionary":
        """Store one, with its own copy of the seeds and the texts. ``settings`` go to ``isocore.dictionary``."""
        stored, texts = workspace.space_items(), dict(zip(_FOLDERS, (*(parallel or (None, None)), text), strict=True))
        sides = {
            role: {"name": own, "folder": stored[own].folder.name if own in stored else None}
            for role, own in zip(("source", "target"), spaces, strict=True)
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
    def seeds(self) -> Lexicon:
        return entries.open_lexicon(self.item)

    @property
    def parallel(self) -> tuple[Path, Path] | None:
        found = [path for folder in _FOLDERS[:2] for path in (self.item.folder / folder).glob("*")]
        return (found[0], found[1]) if len(found) == 2 else None

    @property
    def target_texts(self) -> Path | None:
        """The folder of all its text in the target language."""
        return folder if (folder := self.item.folder / "texts" / "target").is_dir() else None

    @property
    def made_from(self) -> tuple[str | None, str | None, tuple[tuple[str, str], ...]]:
        """Its two spaces' names and its seed pairs."""
        return self.space_name("source"), self.space_name("target"), self.seeds.pairs

    def space_name(self, role: str) -> str | None:
        """Return what its source or target is called now, or ``None`` if the workspace lacks it."""
        wanted, items = self.item.checked().details[role], self.workspace.space_items()
        own = (name for name, item in items.items() if item.folder.is_relative_to(self.workspace.root))
        renamed = (name for name in own if items[name].folder.name == wanted["folder"])
        return next(renamed, wanted["name"] if wanted["name"] in items else None)

    def space(self, role: str) -> Space:
        if (name := self.space_name(role)) is None:
            raise InputError(
                f'The {role} of "{self.item.name}", the space "{self.item.details[role]["name"]}", is not in the '
                "workspace. Restore it, or add it again under that name. Your answers are kept."
            )
        return self.workspace.space(name)

    def answers(self, *, fitted: bool = False) -> Answers:
        """Return the answers in the order given: all of them, or those that the draft was last fitted with."""
        try:
            listed = read_json(self.item.folder / _ANSWERS)["fitted" if fitted else "given"]
            return {(source, target): status for source, target, status in listed}
        except FileNotFoundError:
            return {}
        except (KeyError, TypeError, ValueError):
            raise InputError(
                f'The answers of "{self.item.name}" are damaged: see {self.item.folder / _ANSWERS}.'
            ) from None

    def answer(self, source: str, target: str, status: Status | None) -> None:
        """Store an answer at once. ``None`` takes one back."""
        with self._lock():
            others = {pair: own for pair, own in self.answers().items() if pair != (source, target)}
            self._write(others | ({(source, target): status} if status else {}), self.answers(fitted=True))

    def refit(self) -> None:
        """Let the draft be fitted with every answer so far."""
        with self._lock():
            self._write(self.answers(), self.answers())

    def arguments(self) -> dict[str, Any]:
        """Return the arguments of ``isocore.dictionary`` that give its draft."""
        fitted = self.answers(fitted=True)
        accepted, rejected = (
            Lexicon(tuple(pair for pair, own in fitted.items() if own == status)) for status in ("accepted", "rejected")
        )
        source, target = self.space("source"), self.space("target")
        given = {"train": self.seeds or None, "documents": self.parallel, "accepted": accepted, "rejected": rejected}
        whole = {"max_words": max(len(source), len(target)), "workspace": self.workspace}
        return {"source": source, "target": target, **given, **whole, **self.item.details["settings"]}

    def _write(self, given: Answers, fitted: Answers) -> None:
        lists = ([[*pair, status] for pair, status in own.items()] for own in (given, fitted))
        write_json(self.item.folder / _ANSWERS, dict(zip(("given", "fitted"), lists, strict=True)))

    def _lock(self) -> FileLock:
        return FileLock(self.item.folder / f".{_ANSWERS}.lock")
