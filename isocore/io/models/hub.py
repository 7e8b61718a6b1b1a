"""Bringing a model's tokeniser and token table from the Hugging Face hub, into the hub's own cache."""

import re
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from isocore.core.errors import InputError, IsocoreError
from isocore.core.progress import Progress
from isocore.io.models import table
from isocore.io.models.table import CONFIG, INDEX, MODULES, NO_SAFETENSORS, TokenTable
from isocore.io.models.vocabulary import NO_TOKENISER, TOKENISER_FILES, Tokeniser

_NAME = re.compile(
    r"(?:(?:https?://)?(?:www\.)?(?:huggingface|hf)\.co/)?(?P<name>(?:\w[\w.-]*/)?\w[\w.-]*)"
    r"(?:(?:@|/tree/|/commit/|/blob/|/resolve/)(?P<revision>refs/pr/\d+|\w[\w.%-]*)(?:/[\w.-]+\.[a-z]+)?)?"
    r"/?(?:[?#].*)?"
)
_PATIENCE_SECONDS = 20


def locate(typed: str) -> tuple[str, str]:
    """Return the name and the revision in OWNER/NAME, in OWNER/NAME@REVISION, or in the address of a model's page."""
    if not (found := _NAME.fullmatch(typed.strip())):
        raise InputError(f'"{typed}" is neither a folder nor a name on Hugging Face, such as openai-community/gpt2.')
    return found["name"], unquote(found["revision"] or "main")


def download(typed: str, progress: Progress) -> Path:
    """Return the model's folder in the cache. If the hub cannot be reached, what is there already serves."""
    from huggingface_hub import errors, snapshot_download

    name, revision = locate(typed)
    try:
        return _download(name, revision, progress)
    except errors.RevisionNotFoundError:
        raise InputError(f'{name} has no revision "{revision}". Its page lists its branches and tags.') from None
    except errors.GatedRepoError:
        cause = "is gated. Accept its terms on its page at Hugging Face, and set HF_TOKEN to a token of yours."
        raise InputError(f"{name} {cause}") from None
    except (errors.RepositoryNotFoundError, errors.HFValidationError):
        cause = "was not found on Hugging Face. Check its spelling. If it is private, set HF_TOKEN to a token of yours."
        raise InputError(f"{name} {cause}") from None
    except IsocoreError:
        raise
    except Exception as error:  # the client passes on those of its HTTP library
        with suppress(errors.LocalEntryNotFoundError):
            cached = Path(snapshot_download(name, revision=revision, local_files_only=True, ignore_patterns="*"))
            if any(cached.rglob("*.safetensors")):  # the table is downloaded last
                return cached
        if getattr(getattr(error, "response", None), "status_code", None) in (401, 403, 404):
            cause = "was refused: it is missing, private or gated, or a proxy blocks it. Check the name and HF_TOKEN."
            raise InputError(f"{typed} {cause}") from None
        cause = str(error).partition("\n")[0] or "it does not answer."
        raise IsocoreError(f"Could not download {name} from Hugging Face: {cause}") from None


def _download(name: str, revision: str, progress: Progress) -> Path:
    """Fetch the tokeniser and the file with the token table. Among shards, their headers tell which that is."""
    from huggingface_hub import hf_hub_download, model_info, parse_safetensors_file_metadata
    from huggingface_hub.utils import disable_progress_bars

    def bring(file: str, share: float = 0) -> Path:
        progress(share, f"Downloading {file} of {name}")
        return Path(hf_hub_download(name, prefix + file, revision=revision))

    def tables_in(shard: Path) -> list[TokenTable]:
        tensors = parse_safetensors_file_metadata(name, prefix + shard.name, revision=revision).tensors
        return [TokenTable(shard, key, tensor.shape[0]) for key, tensor in tensors.items() if len(tensor.shape) == 2]

    disable_progress_bars()
    listed = model_info(name, revision=revision, timeout=_PATIENCE_SECONDS).siblings or ()
    files, prefix = {file.rfilename for file in listed}, ""
    if MODULES in files and (module := table.module_folder(root := bring(MODULES).parent)) != root:
        prefix = f"{module.name}/"
    files = {file.removeprefix(prefix) for file in files if file.startswith(prefix)}
    if not files & {INDEX, "model.safetensors"}:
        raise InputError(f"{name} {NO_SAFETENSORS}")
    if not (tokeniser := next(filter(files.issuperset, TOKENISER_FILES), None)):
        raise InputError(f"{name} {NO_TOKENISER}")
    for file in (*tokeniser, *files & {CONFIG, INDEX}):
        folder = bring(file).parent
    shards = table.likely_files(folder) if INDEX in files else [folder / "model.safetensors"]
    shard = shards[0] if len(shards) == 1 else table.find_table(folder, Tokeniser.of(folder), tables_in).file
    bring(shard.name, 0.1)
    return folder.parent if prefix else folder
