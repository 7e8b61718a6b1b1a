"""Bringing a model's tokeniser and token table from the Hugging Face hub, into the hub's own cache."""

import re
from pathlib import Path

from isocore.core.errors import InputError, IsocoreError
from isocore.core.progress import Progress
from isocore.io.models.table import INDEX, NO_SAFETENSORS, shard_of
from isocore.io.models.vocabulary import TOKENISER_FILES

_NAME = re.compile(r"(?:https?://(?:huggingface|hf)\.co/)?((?:\w[\w.-]*/)?\w[\w.-]*)/?")


def hub_name(typed: str) -> str:
    """Return OWNER/NAME, also from the address of the model's page."""
    if not (found := _NAME.fullmatch(typed.strip())):
        raise InputError(f'"{typed}" is neither a folder nor a name on Hugging Face, such as openai-community/gpt2.')
    return found[1]


def download(name: str, progress: Progress) -> Path:
    """Return the folder that has the two. Of a model in shards, only the one with the token table is fetched."""
    from huggingface_hub import errors, hf_hub_download, list_repo_files
    from huggingface_hub.utils import disable_progress_bars

    def bring(file: str, share: float) -> Path:
        progress(share, f"Downloading {file} of {name}")
        return Path(hf_hub_download(name, file))

    disable_progress_bars()
    try:
        files = set(list_repo_files(name))
        if not files & {INDEX, "model.safetensors"}:
            raise InputError(f"{name} {NO_SAFETENSORS}")
        if not (tokeniser := next((own for own in TOKENISER_FILES if files.issuperset(own)), None)):
            raise InputError(f"{name} has no tokenizer.json, vocab.txt, or vocab.json with merges.txt.")
        for file in tokeniser:
            bring(file, 0)
        return bring(shard_of(bring(INDEX, 0.05)) if INDEX in files else "model.safetensors", 0.1).parent
    except errors.GatedRepoError:
        cause = "is gated. Accept its terms on its page at Hugging Face, and set HF_TOKEN to a token of yours."
        raise InputError(f"{name} {cause}") from None
    except (errors.RepositoryNotFoundError, errors.HFValidationError):
        cause = "was not found on Hugging Face. Check its spelling. If it is private, set HF_TOKEN to a token of yours."
        raise InputError(f"{name} {cause}") from None
    except IsocoreError:
        raise
    except Exception as error:  # the client passes on those of its HTTP library
        if getattr(getattr(error, "response", None), "status_code", None) in (401, 403, 404):
            cause = "was refused: it is missing, private or gated, or a proxy blocks it. Check the name and HF_TOKEN."
            raise InputError(f"{name} {cause}") from None
        raise IsocoreError(f"Could not download {name} from Hugging Face: {str(error).splitlines()[0]}") from None
