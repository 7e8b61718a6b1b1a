"""The arguments and flags that several commands share."""

import re
from typing import Annotated

from typer import Argument, Option

from isocore.core.errors import InputError
from isocore.core.normalize import NORMALIZATIONS

_SPACE = "A vector file, a model's folder, or a name in the workspace such as demo/en."

Source = Annotated[str, Argument(help=_SPACE)]
Target = Annotated[str, Argument(help=_SPACE)]
Json = Annotated[bool, Option("--json", help="Print one JSON object, with the settings in effect.")]
Seed = Annotated[int, Option(help="Seeds everything random.")]
MaxWords = Annotated[int, Option(help="Read at most this many words of each space.")]
Encoding = Annotated[str, Option(help="The encoding of the text files.")]
Normalize = Annotated[
    str | None, Option(help=f"Preprocessing: {', '.join(NORMALIZATIONS)}. [default: unit-center-unit]")
]
Preset = Annotated[str | None, Option(help="A named group of settings.")]
Assignments = Annotated[
    list[str] | None, Option("--set", metavar="KEY=VALUE", help="Change one setting. May be repeated.")
]
Name = Annotated[str | None, Option(help="Keep it in the workspace under this name, where the app shows it.")]
Overwrite = Annotated[bool, Option("--overwrite", help="Write the output even over what is there.")]
KeepLeakage = Annotated[bool, Option("--keep-leakage", help="Leave test words among the seeds.")]
DropAffixes = Annotated[
    bool, Option("--drop-affixes", help="Take a shared prefix (/c/ru/) or tags (_NOUN) off the spaces' words.")
]
Retrieval = Annotated[str, Option(help="nn (cosine) or csls.")]
Columns = Annotated[
    str | None,
    Option(
        metavar="S,T",
        help="A lexicon's source and target columns, by number from 1, title or marker. [default: the first words]",
    ),
]
Sheet = Annotated[str | None, Option(help="The sheet of a lexicon in a workbook. [default: the first with pairs]")]
Language = Annotated[str | None, Option(help="The target language, in a dictionary that has several.")]


def parse_columns(typed: str) -> tuple[int | str, int | str]:
    parts = [part.strip() for part in re.split("[,:]" if re.search("[,:]", typed) else " +", typed.strip())]
    if len(parts) != 2 or not all(parts):
        raise InputError(f'--columns takes two numbers or names, like 1,3 or lx,gn, and not "{typed}".')
    left, right = (int(part) if re.fullmatch(r"\d{1,4}", part) else part for part in parts)
    return left, right


_DOCUMENTS = (
    "A parallel text in the workspace, one file of pairs (TMX, TSV, CSV or |||), or the source's text and its "
    "translation: plain files that are aligned line by line, USFM, or corpora with matching ids."
)
Documents = Annotated[list[str] | None, Option(metavar="FILE [FILE]", help=_DOCUMENTS)]
