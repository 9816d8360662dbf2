"""The converted model in the user's cache: made once, by one process, whole or not at all."""

import hashlib
import json
import logging
import os
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_cache_path

from arguscope.conclusions.adapter import Adapter
from arguscope.errors import GeneratorError
from arguscope.files import file_hash, whole_folder

CACHE_VARIABLE = "ARGUSCOPE_CACHE"
FORMAT_VERSION = 1

_HASHES = "sha256.json"
_log = logging.getLogger(__name__)


def folder_for(adapter: Adapter) -> Path:
    """Named after all that its content depends on, so it is never out of date."""
    manifest = adapter.manifest
    content = f"{manifest.base.fingerprint} {manifest.sha256} {manifest.scale}"
    root = os.environ.get(CACHE_VARIABLE) or user_cache_path("arguscope", appauthor=False)
    name = f"conclusions-{FORMAT_VERSION}-{hashlib.sha256(content.encode()).hexdigest()[:16]}"
    return Path(root).expanduser() / name


def is_intact(folder: Path) -> bool:
    with suppress(OSError, ValueError, AttributeError):
        hashes = json.loads((folder / _HASHES).read_bytes())
        return all(file_hash(folder / name) == value for name, value in hashes.items())
    return False


def prepared(adapter: Adapter, base_folder: Path | None = None) -> Path:
    """The model's folder, made now if it is missing or damaged. Using it writes nothing."""
    folder = folder_for(adapter)
    if is_intact(folder):
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(f"{folder}.lock")
        try:
            held = lock.acquire(blocking=False)
        except Timeout:
            _log.warning("Another Arguscope is setting up the generator. Waiting for it.")
            held = lock.acquire()
        with held:
            if not is_intact(folder):
                _make(adapter, base_folder, folder)
    except OSError as error:
        raise GeneratorError(
            f"Cannot write to the cache {folder.parent} ({error.strerror or error}). "
            f"Make room, or name another folder in {CACHE_VARIABLE}."
        ) from None
    return folder


def _make(adapter: Adapter, base_folder: Path | None, folder: Path) -> None:
    from arguscope.conclusions.base_model import matching_model

    base = adapter.manifest.base
    _log.warning(
        "Setting up the generator from %s, in %s. This happens once.", base.name, folder.parent
    )
    with whole_folder(folder) as draft:
        model = matching_model(base, base_folder)
        from arguscope.conclusions.conversion import convert, merge

        merge(adapter, model.weights)
        convert(model, draft)
        hashes = {path.name: file_hash(path) for path in draft.iterdir()}
        (draft / _HASHES).write_text(json.dumps(hashes))
