"""Applying an option of ``whatif``: storing its spaces, and the commands that give its score."""

import re
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from isocore.api.command import command_line
from isocore.api.train import train
from isocore.core.errors import InputError
from isocore.core.lexicon import Lexicon
from isocore.core.limits import DEFAULT_MAX_WORDS
from isocore.core.normalize import DEFAULT_NORMALIZATION
from isocore.core.progress import Progress, part, silent
from isocore.what_if.result import Texts, WhatIfResult
from isocore.what_if.setup import Setup
from isocore.workspace import Workspace
from isocore.workspace.run_stores import FINAL, claim_run_name

_LONGEST_STEM = 60
_DEFAULTS = {"normalize": DEFAULT_NORMALIZATION, "seed": 0, "max_words": DEFAULT_MAX_WORDS, "encoding": "utf-8"}
"""The flags that a command leaves out where they have these values."""


@dataclass(frozen=True)
class KeptNames:
    """The two runs and the two lexicons that are stored under one name."""

    name: str

    @classmethod
    def free(cls, wanted: str, workspace: Workspace) -> "KeptNames":
        stem = wanted.replace("/", "-").lstrip("-")[-_LONGEST_STEM:]
        taken = {name for kind in ("runs", "studies", "lexicons") for name in workspace.folder(kind).items()}
        numbered = (cls(f"{stem}-{number}" if number > 1 else stem) for number in range(1, len(taken) + 2))
        return next(
            names for names in numbered if taken.isdisjoint([names.name, names.source, names.seeds, names.test])
        )

    source = property(lambda self: f"{self.name}-source")
    seeds = property(lambda self: f"{self.name}-seeds")
    test = property(lambda self: f"{self.name}-test")

    def spaces(self, setup: Setup, source: Any) -> tuple[Any, str]:
        """Return the source and the target of a setup. The given ``source`` stays unless the setup trains one."""
        return f"{self.source}/{FINAL}" if setup.same_subject else source, f"{self.name}/{FINAL}"

    def claim(self, workspace: Workspace, *, overwrite: bool) -> None:
        for run in (self.name, self.source):
            claim_run_name(workspace, run, overwrite=overwrite)
        if taken := [name for name in (self.seeds, self.test) if name in workspace.lexicon_names() and not overwrite]:
            raise InputError(
                f'"{taken[0]}" is already in the workspace. Choose another name, or pass `overwrite=True`.'
            )


def keep(
    texts: Texts,
    setup: Setup,
    lexicons: tuple[Lexicon, Lexicon],
    name: str,
    *,
    seed: int,
    overwrite: bool = False,
    workspace: Workspace,
    progress: Progress = silent,
) -> tuple[str, ...]:
    """Train a setup's spaces into the workspace, store the seeds and the test beside them, and return their names."""
    (names := KeptNames(name)).claim(workspace, overwrite=overwrite)
    shared: dict[str, Any] = {"seed": seed, "encoding": texts.encoding, "overwrite": overwrite, "workspace": workspace}
    runs, kept = _runs(texts, setup, names), []
    for done, (corpus, arguments) in enumerate(runs):
        train(corpus, **arguments, **shared, progress=part(progress, done / len(runs), (done + 1) / len(runs)))
        kept.append(f"{arguments['name']}/{FINAL}")
    stored = zip(lexicons, (names.seeds, names.test), strict=True)
    return (*kept, *(workspace.add_lexicon(lexicon, called, overwrite=overwrite) for lexicon, called in stored))


def with_commands(
    result: WhatIfResult, given: tuple[Any, Any, Any], lexicons: Mapping[str, list[Any]], workspace: Workspace | None
) -> WhatIfResult:
    """Add the command that repeats a what-if, and those of its options.

    ``given`` are the source, the text and the source's text, and ``lexicons`` the flags for the word lists.
    """
    (source, text, source_text), texts, settings = given, result.texts, result.settings
    flags = {key: settings[key] for key, default in _DEFAULTS.items() if settings[key] != default}
    more = {"source_text": source_text, "documents": list(texts.documents), "also": settings["also"]}
    more |= {"tokenizer": texts.tokenizer} if texts.tokenizer != "words" else {}
    whatif = command_line("whatif", [source, *filter(None, [text])], {**lexicons, **more, **flags}, workspace)
    home = workspace or Workspace()
    corpora = filter(None, (texts.text, texts.source_text))
    are_named = all(Path(corpus).exists() or corpus in home.corpus_names() for corpus in corpora)
    are_named &= all(lexicons[role][0] is not None for role in ("train", "test"))
    commands = _CommandWriter(source, texts, lexicons if are_named else None, whatif, flags, workspace)
    stem = re.sub(r"(\.(txt|jsonl|xz|gz|bz2|zip))+$", "", result.name)
    options = (
        replace(option, command=commands.of(option.code, option.setup, KeptNames.free(f"{stem}-{option.code}", home)))
        for option in result.options
    )
    return replace(result, options=tuple(options), command=whatif)


@dataclass(frozen=True)
class _CommandWriter:
    """Writes the commands of one what-if's options."""

    source: Any
    texts: Texts
    lexicons: Mapping[str, Any] | None
    """The flags that name the seeds and the test, if they and the texts have names."""
    whatif: Sequence[str]
    """The command of the whole what-if, which can store them if not."""
    flags: Mapping[str, Any]
    workspace: Workspace | None

    def of(self, code: str, setup: Setup, names: KeptNames) -> str | None:
        if self.lexicons:
            steps, lexicons = [self._train(*run) for run in _runs(self.texts, setup, names)], self.lexicons
        else:
            steps = [self.whatif and (*self.whatif, "--name", names.name, "--keep", code)]
            lexicons = {"train": names.seeds, "test": names.test}
        steps.append(self._score(setup, names.spaces(setup, self.source), lexicons))
        return " && ".join(map(shlex.join, steps)) if all(steps) else None

    def _train(self, corpus: str, arguments: dict[str, Any]) -> Sequence[str]:
        flags = {key: arguments.get(key) for key in ("algorithm", "preset", "name")} | _assigned(arguments["settings"])
        shared = {key: self.flags.get(key) for key in ("seed", "encoding")}
        return command_line("train", [corpus], flags | shared, self.workspace)

    def _score(self, setup: Setup, spaces: Sequence[Any], lexicons: Mapping[str, Any]) -> Sequence[str]:
        flags = {**lexicons, **self.flags}
        if setup.draft:
            flags |= {"documents": list(self.texts.documents)}
            flags |= {"tokenizer": self.texts.tokenizer} if self.texts.tokenizer != "words" else {}
            return command_line("dictionary", spaces, flags, self.workspace)
        flags |= {"method": setup.map.method, **_assigned(dict(setup.map.settings)), "retrieval": setup.map.retrieval}
        return command_line("align", spaces, flags, self.workspace)


def _runs(texts: Texts, setup: Setup, names: KeptNames) -> list[tuple[str, dict[str, Any]]]:
    """Return each corpus to train on, with the arguments of ``train``."""
    runs = [(texts.text, setup.training(texts.tokenizer) | {"name": names.name})]
    if setup.same_subject and texts.source_text:
        runs.append((texts.source_text, setup.training(texts.tokenizer, source=True) | {"name": names.source}))
    return runs


def _assigned(settings: Mapping[str, Any]) -> dict[str, list[str]]:
    return {"set": [f"{key}={value}" for key, value in settings.items()]}
