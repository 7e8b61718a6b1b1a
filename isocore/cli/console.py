"""What the commands print: results on stdout, progress on stderr. Users' text is never markup."""

import json
import re
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from isocore.cli.options import parse_columns
from isocore.core.display.result import bullet
from isocore.core.display.wording import with_flags
from isocore.core.progress import Progress
from isocore.core.settings import parse_assignments

_PARSERS: dict[str, Callable[[Any], Any]] = {"settings": parse_assignments, "columns": parse_columns}
_MESSAGE_KEYS = {"notes", "text", "reason", "reverse_reason", "caption", "headline", "arguments"}
_LOG_COLUMNS = 160
_LONGEST_SILENCE_SECONDS = 30


def printable(message: str) -> str:
    """Return a message in the terminal's words, and safe to print."""
    return _escaped(with_flags(message))


def print_json(value: dict[str, Any]) -> None:
    print(json.dumps(_worded(value), indent=2, allow_nan=False))


def print_line(text: str) -> None:
    print(printable(text))


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD)
    for number, title in enumerate(header):
        table.add_column(Text(title), justify="right" if number else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(_escaped(cell)) for cell in row))
    Console(width=None if sys.stdout.isatty() else _LOG_COLUMNS).print(table)


def run(function: Callable[..., Any], flags: Mapping[str, Any], *saved: Path | None) -> None:
    """Call a function of the API with the flags that are named like its arguments, and print the result.

    ``saved`` are the files and folders that the call writes, if they were asked for.
    """
    given = {name: value for name, value in flags.items() if value not in (None, []) and name != "as_json"}
    given |= {name: parse(given[name]) for name, parse in _PARSERS.items() if name in given}
    with progress_bar() as progress:
        result = function(**given, progress=progress)
    if flags["as_json"]:
        print_json(result.to_dict())
        return
    for part in result.parts():
        if isinstance(part, list):
            print_table(part[0], part[1:])
        else:
            print(printable(part) if isinstance(part, str) else bullet(printable(part.text)))
    for path in filter(None, saved):
        print_line(f"Saved {path}")


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Show a bar on a terminal; in a log, a line for each tenth of the work, and two a minute."""
    if not sys.stderr.isatty():
        yield _log_tenths()
        return
    from rich import progress
    from rich.console import Console

    columns = (
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(),
        progress.TextColumn("{task.description}", markup=False),
    )
    with progress.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=1)
        yield lambda share, activity: bar.update(task, completed=share, description=printable(activity))


def _escaped(text: str) -> str:
    """Spell out control characters, so that a word in a file cannot steer the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", lambda match: repr(match[0])[1:-1], text)


def _worded(value: Any, key: str = "") -> Any:
    """Name flags in the messages of a JSON value. Every other string is data, and stays as it is."""
    if isinstance(value, dict):
        return {name: _worded(inner, name) for name, inner in value.items()}
    if isinstance(value, list | tuple):
        return [_worded(inner, key) for inner in value]
    return with_flags(value) if isinstance(value, str) and key in _MESSAGE_KEYS else value


def _log_tenths() -> Progress:
    tenths, last = 0, time.monotonic()

    def report(share: float, activity: str) -> None:
        nonlocal tenths, last
        if int(10 * share) > tenths or time.monotonic() - last > _LONGEST_SILENCE_SECONDS:
            tenths, last = int(10 * share), time.monotonic()
            print(f"{share:4.0%} {printable(activity)}", file=sys.stderr, flush=True)

    return report
