"""Published models, downloaded from the Hugging Face hub into its own cache."""

import errno
import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from arguscope.errors import GeneratorError, Setting

FILES = ("config.json", "tokenizer.json", "model.safetensors")


def own_folder(variable: str) -> str:
    """The remedy for a computer that cannot download a model."""
    return f"name a folder that holds its {', '.join(FILES)} in {variable}"


def download(
    name: str,
    revision: str | None,
    variable: str,
    setting: Setting | None = None,
    *,
    again: bool = False,
) -> Path:
    """The model's folder, whose name is the revision. `variable` names a folder in its place."""
    with _quiet_hub():
        from huggingface_hub import constants, hf_hub_download

        try:
            for file in FILES:
                path = hf_hub_download(
                    name, file, revision=revision, force_download=again, token=False
                )
        except Exception as error:  # The hub passes on the errors of its HTTP libraries.
            if getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT) or (
                isinstance(error, OSError) and error.filename
            ):
                raise GeneratorError(
                    f"Cannot save {name} in {constants.HF_HUB_CACHE} ({short_cause(error)}). "
                    "Make room, or name another folder in HF_HOME."
                ) from None
            raise GeneratorError(
                f"Cannot download {name} ({short_cause(error.__cause__ or error)}). It is needed "
                f"once: check the network and try again, or {own_folder(variable)}.",
                setting,
            ) from None
    return Path(path).parent


def downloaded(name: str, revision: str) -> Path | None:
    """The model's folder, if all its files are there. This uses no network."""
    from huggingface_hub import try_to_load_from_cache

    paths = [try_to_load_from_cache(name, file, revision=revision) for file in FILES]
    return Path(str(paths[0])).parent if all(isinstance(path, str) for path in paths) else None


def short_cause(error: BaseException) -> str:
    """A library's error, short enough to stand in brackets."""
    return " ".join(str(getattr(error, "strerror", None) or error).split())[:160].rstrip(".")


@contextmanager
def _quiet_hub() -> Iterator[None]:
    """No telemetry, and no messages but the progress bar."""
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    from huggingface_hub import constants
    from huggingface_hub import logging as hub_logging

    constants.HF_HUB_DISABLE_TELEMETRY = True  # In case the hub was imported before.
    verbosity = hub_logging.get_verbosity()
    hub_logging.set_verbosity(logging.ERROR)
    try:
        yield
    finally:
        hub_logging.set_verbosity(verbosity)
