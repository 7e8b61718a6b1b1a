"""A space or a lexicon from whatever names it: the object, a path, or a name in the workspace."""

import operator
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from isocore.core.arguments import public
from isocore.core.errors import InputError
from isocore.core.lexicon import Lexicon
from isocore.core.limits import DEFAULT_MAX_WORDS, check_max_words
from isocore.core.progress import Progress, silent
from isocore.core.space import Space
from isocore.diagnosis.guards import Lexicons
from isocore.io import lexicons as lexicon_files
from isocore.io import vectors as vector_files
from isocore.io.atomic import aside, claim_file
from isocore.io.models import is_model
from isocore.io.streams import codec
from isocore.word_alignment.bitext import Spaces
from isocore.workspace import Workspace, texts

PathLike: TypeAlias = str | os.PathLike[str]
SpaceLike: TypeAlias = Space | PathLike
LexiconLike: TypeAlias = Lexicon | PathLike | Mapping[str, str | Sequence[str]] | Iterable[tuple[str, str]]
LexiconsLike: TypeAlias = LexiconLike | Sequence[Lexicon | PathLike] | None
T = TypeVar("T")


@public
def read_space(
    path: PathLike,
    max_words: int = DEFAULT_MAX_WORDS,
    *,
    encoding: str = "utf-8",
    labels: PathLike | None = None,
    matrix: str | None = None,
    workspace: Workspace | None = None,
    progress: Progress = silent,
) -> Space:
    """Read the first ``max_words`` rows of a vector file, and no more of it than that takes.

    Args:
        path: word2vec, fastText or GloVe text, word2vec binary, a fastText model, a table (CSV, TSV, Parquet) or
            NumPy's .npy or .npz, each plain or in gzip, bz2, xz or zip; safetensors; or the folder of a Hugging Face
            model. The format is told from the content. Or a name in the workspace, such as "demo/en".
        max_words: How many rows are read, at most.
        encoding: Of the words.
        labels: A file with a line for each row that has no word. By default one such as ``NAME.labels.txt`` or
            ``metadata.tsv`` beside the matrix.
        matrix: Which one, of an .npz or safetensors file that has several.
        workspace: Where names are looked up. By default ``Workspace()``.
        progress: Called with the share of the work that is done, and what is being done.

    Returns:
        A ``Space``. What was skipped or looked odd is in its ``notes``.

    Example:
        >>> import isocore
        >>> import pathlib, tempfile
        >>> folder = pathlib.Path(tempfile.mkdtemp())
        >>> size = (folder / "sky.vec").write_text("sun 1 0\\nmoon 0 1\\n")
        >>> isocore.read_space(folder / "sky.vec").words
        ('sun', 'moon')
    """
    workspace = workspace or Workspace()
    if not _is_stored(path, workspace.space_names(), labels=labels, matrix=matrix):
        return vector_files.read_space(
            path, max_words, encoding=encoding, labels=labels, matrix=matrix, progress=progress
        )
    return load_space(path, max_words, encoding, workspace)


@public
def read_lexicon(
    path: PathLike,
    *,
    encoding: str = "utf-8",
    columns: tuple[int | str, int | str] | None = None,
    header: bool | None = None,
    sheet: str | None = None,
    language: str | None = None,
    workspace: Workspace | None = None,
) -> Lexicon:
    """Read translation pairs from a file.

    Args:
        path: Separated text, a workbook, LIFT, Toolbox, JSON, Wiktionary's JSON Lines or FreeDict's TEI. Of a draft
            dictionary, the seeds, the accepted entries and the first proposals are read. Or a name in the workspace,
            such as "demo/en-es".
        encoding: Of the text.
        columns: A lexicon file's source and target columns, counted from 1, or their titles or Toolbox markers. By
            default the first two with words.
        header: Whether the first row names the columns. By default it does if its cells are names such as "English" or
            "target".
        sheet: The sheet of a lexicon in a workbook. By default the first with pairs.
        language: The target language, in a dictionary that has several.
        workspace: Where names are looked up. By default ``Workspace()``.

    Returns:
        A ``Lexicon``, whose glosses keep their wording. What was skipped is in its ``notes``.

    Example:
        >>> import isocore
        >>> import pathlib, tempfile
        >>> folder = pathlib.Path(tempfile.mkdtemp())
        >>> size = (folder / "words.csv").write_text("English,Spanish\\nsun,sol\\n")
        >>> isocore.read_lexicon(folder / "words.csv").pairs
        (('sun', 'sol'),)
    """
    workspace = workspace or Workspace()
    choices: dict[str, Any] = {"columns": columns, "header": header, "sheet": sheet, "language": language}
    if not _is_stored(path, workspace.lexicon_names(), **choices):
        return lexicon_files.read_lexicon(path, encoding=encoding, **choices)
    return load_lexicon(path, workspace)


def load_space(
    space: SpaceLike, max_words: int, encoding: str, workspace: Workspace | None, progress: Progress = silent
) -> Space:
    check_max_words(max_words)
    if isinstance(space, str | os.PathLike):
        if Path(space).is_file() or is_model(Path(space)):
            return vector_files.read_space(space, max_words, encoding=encoding, progress=progress)
        workspace = workspace or Workspace()
        space = workspace.space(_stored_name(space, workspace.space_names(), "space"))
    if not isinstance(space, Space):
        raise InputError("A space must be a path, a name or a Space. Wrap an array with Space.from_array.")
    note = f"Only the first {max_words:,} of its {len(space):,} words were used. For more, raise `max_words`."
    return space if len(space) <= max_words else replace(space.head(max_words), notes=(*space.notes, note))


def load_lexicon(lexicon: LexiconLike, workspace: Workspace | None, **reading: Any) -> Lexicon:
    """Return the lexicon that an object, a path or a stored name stands for. A file is read with ``reading``."""
    if isinstance(lexicon, Lexicon):
        return lexicon
    if not isinstance(lexicon, str | os.PathLike):
        return Lexicon(list(lexicon) if isinstance(lexicon, tuple) else lexicon)  # type: ignore[arg-type]
    if Path(lexicon).is_file():
        return lexicon_files.read_lexicon(lexicon, **reading)
    workspace = workspace or Workspace()
    return workspace.lexicon(_stored_name(lexicon, workspace.lexicon_names(), "lexicon"))


def load_lexicons(names: Iterable[LexiconLike | None], workspace: Workspace | None, **reading: Any) -> Lexicons:
    """Load the lexicons that were given as train, test and lexicon, in that order."""
    lexicons = Lexicons(*(None if name is None else load_lexicon(name, workspace, **reading) for name in names))
    if lexicons.unsplit is not None and len(lexicons.given) > 1:
        raise InputError("Give either `lexicon`, which is split, or `train` and `test`, but not both.")
    return lexicons


def locate_corpus(corpus: PathLike, encoding: str, workspace: Workspace | None) -> tuple[Path, str]:
    """Return a corpus's file or folder with its encoding: that of a path, else of a name in the workspace."""
    if Path(corpus).exists():
        return Path(corpus), encoding
    workspace = workspace or Workspace()
    names = list(dict.fromkeys([*workspace.corpus_names(), *workspace.text_items()]))
    return workspace.corpus(_stored_name(corpus, names, "text")).path, "utf-8"


def locate_documents(
    documents: PathLike | Sequence[PathLike], encoding: str, workspace: Workspace | None, spaces: Spaces
) -> tuple[tuple[Path, ...], str]:
    """Return a parallel text's one or two files with their encoding. A stored one's sides are matched to the spaces."""
    given, workspace = as_list(documents), workspace or Workspace()
    if len(given) not in (1, 2):
        raise InputError("`documents` must be one parallel text, or the source's text and its translation.")
    item = workspace.text_items().get(Path(given[0]).as_posix())
    if item and len(given) == 1 and not Path(given[0]).exists():
        if len(sides := texts.sides_of(item)) == 1:
            raise InputError(f'"{item.name}" is a corpus in one language. Give its translation too.')
        return tuple(side.path for side in texts.source_first(sides, *spaces)), "utf-8"
    paths, encodings = zip(*(locate_corpus(corpus, encoding, workspace) for corpus in given), strict=True)
    if len(set(map(codec, encodings))) > 1:
        raise InputError(f"A stored text is UTF-8, and cannot be paired with a file in {encoding}. Store that one too.")
    return paths, encodings[0]


def corpus_name(corpus: PathLike) -> str:
    """Return what a result calls a corpus: its name in the workspace, or its file's, without the folder."""
    return Path(corpus).name if Path(corpus).exists() else Path(corpus).as_posix()


def as_list(value: Any) -> list[Any]:
    """Return the one or many things that an argument names. A list of word pairs is one lexicon."""
    value = list(value) if isinstance(value, Iterator) else value
    if isinstance(value, list | tuple) and not (value and isinstance(value[0], list | tuple)):
        return list(value)
    return [] if value is None else [value]


def claim_output(
    path: PathLike | None, writers: Mapping[str, Callable[[T], bytes]], inputs: Iterable[object], *, overwrite: bool
) -> Callable[[T], None]:
    """Refuse now an output that could not be written, and return what writes it when the work is done."""
    if path is None:
        return lambda result: None
    if (write := writers.get(Path(path).suffix.lower())) is None:
        raise InputError(f"{path}: the output's name must end in {' or '.join(writers)}.")
    claim_file(Path(path), overwrite=overwrite)
    refuse_as_output(path, inputs)

    def save(result: T) -> None:
        with aside(Path(path)) as draft:
            draft.write_bytes(write(result))
            claim_file(Path(path), overwrite=overwrite)  # another command may have written it in the meantime

    return save


def refuse_as_output(out: PathLike, inputs: Iterable[object]) -> None:
    """Refuse to write over a file that is also read, even with ``overwrite``."""
    paths = (Path(given) for given in inputs if isinstance(given, str | os.PathLike))
    if Path(out).exists() and any(path.exists() and path.samefile(out) for path in paths):
        raise InputError(f"{out} is an input too, and would be lost. Give the output another name.")


def check_seed(seed: int) -> None:
    if not 0 <= operator.index(seed) < 2**31:
        raise InputError(f"The seed must be between 0 and {2**31 - 1}, not {seed}.")


def _is_stored(path: PathLike, names: list[str], **file_options: object) -> bool:
    """Say whether ``path`` names an entry of the workspace. As everywhere, a file of that name comes first."""
    if Path(path).is_file() or Path(path).as_posix() not in names:
        return False
    if given := [name for name, value in file_options.items() if value is not None]:
        raise InputError(f'"{path}" is in the workspace, and `{given[0]}` is only for reading a file.')
    return True


def _stored_name(path: PathLike, names: list[str], kind: str) -> str:
    name = Path(path).as_posix()
    if name in names:
        return name
    cause = "this is a folder" if Path(path).is_dir() else "no such file"
    some = ", ".join(names[:8]) + (", …" if len(names) > 8 else "")
    raise InputError(f"{path}: {cause}, and the workspace has no {kind} of that name (it has {some}).")
