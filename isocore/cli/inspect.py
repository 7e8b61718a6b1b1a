"""``isocore inspect``."""

from isocore.api import inspect as api
from isocore.cli import console, options
from isocore.core.limits import DEFAULT_MAX_WORDS


def inspect(
    space: options.Source,
    normalize: options.Normalize = None,
    max_words: options.MaxWords = DEFAULT_MAX_WORDS,
    encoding: options.Encoding = "utf-8",
    as_json: options.Json = False,
) -> None:
    """Show one space's size, geometry and health."""
    console.run(api.inspect, locals())
