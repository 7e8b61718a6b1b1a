"""Vector files: one module for each format, behind ``read_space``."""

import os
import re
from pathlib import Path

from isocore.core.errors import InputError
from isocore.core.limits import DEFAULT_MAX_WORDS, MAX_WORDS
from isocore.core.progress import Progress, silent
from isocore.core.space import Space
from isocore.io.streams import Stream, open_stream, unpacked_name
from isocore.io.vectors import fasttext_bin, npy, text, word2vec_bin
from isocore.io.vectors.collector import Collector

_PICKLE = re.compile(rb"\x80[\x02-\x05]")


def read_space(
    path: str | os.PathLike[str],
    max_words: int = DEFAULT_MAX_WORDS,
    *,
    encoding: str = "utf-8",
    labels: str | os.PathLike[str] | None = None,
    progress: Progress = silent,
) -> Space:
    """Read the first ``max_words`` rows of a vector file, and no more of it than that takes.

    The format is told from the content: word2vec or fastText text, GloVe text, word2vec binary,
    a fastText model, or a NumPy array, each plain or in gzip, bz2, xz or zip. An array's rows are
    named by the lines of ``labels``, by default the file ``NAME.labels.txt`` or ``NAME.txt`` beside it.
    What was skipped or looked odd is in the space's ``notes``.
    """
    check_max_words(max_words)
    path = Path(path)
    with open_stream(path) as stream:
        _refuse_other_files(stream)
        rows = Collector(stream, max_words, progress)
        if stream.opening().startswith(npy.MAGIC):
            npy.read(stream, rows, Path(labels) if labels else npy.find_labels(path), encoding)
        elif labels:
            raise stream.fault("labels go with a .npy array, and this file has its own words.")
        elif stream.opening().startswith(fasttext_bin.MAGIC):
            fasttext_bin.read(stream, rows, encoding)
        elif word2vec_bin.recognise(stream):
            word2vec_bin.read(stream, rows, encoding)
        else:
            text.read(stream, rows, encoding)
        return rows.space(unpacked_name(path.name).stem)


def check_max_words(max_words: int) -> None:
    if not 1 <= max_words <= MAX_WORDS:
        raise InputError(f"--max-words must be between 1 and {MAX_WORDS:,}, not {max_words:,}.")


def _refuse_other_files(stream: Stream) -> None:
    stream.refuse_web_page()
    if _PICKLE.match(stream.opening()):
        raise stream.fault(
            "this is a Python pickle, which isocore never opens because a pickle can run code. "
            "In gensim, export it with model.wv.save_word2vec_format()."
        )
    if stream.opening().startswith(b"version https://git-lfs"):
        raise stream.fault("this is a Git LFS pointer, not the file itself. Run git lfs pull.")
    stream.refuse_tar()
