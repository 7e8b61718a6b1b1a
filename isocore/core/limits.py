"""The sizes past which input is refused. docs/formats.md lists them for users."""

from isocore.core.errors import InputError

DEFAULT_MAX_WORDS = 200_000
MAX_WORDS = 5_000_000
MAX_DIMENSIONS = 16_384
MAX_LINE_CHARACTERS = 1_000_000
MAX_DOCUMENT_CHARACTERS = 64_000_000
"""For one line of a JSON Lines corpus or of a parallel text."""

MAX_MATRIX_BYTES = 8 * 2**30
MAX_IDLE_LINES = 1_100_000
"""Blank lines in a row. A spreadsheet saved with all its empty rows has 1,048,576."""

MAX_REPEATED_WORDS = 100_000
MAX_SNAPSHOTS = 200
MAX_COMPARED_SPACES = 200
MAX_LEXICON_LINES = 2_000_000
MAX_TABLE_BYTES = 256 * 2**20
"""For a lexicon or a list of labels, unpacked."""

MAX_MAGNITUDE = 1e15
"""The square of anything larger, summed over a row, overflows float32."""

LOOPBACK = ("127.0.0.1", "localhost", "::1")
"""Only an app that listens on one of these lets its visitor name paths."""


def check_max_words(max_words: int) -> None:
    if not 1 <= max_words <= MAX_WORDS:
        raise InputError(f"`max_words` must be between 1 and {MAX_WORDS:,}, not {max_words:,}.")
