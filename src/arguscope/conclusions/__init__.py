"""The conclusion that premises point to, written by BART. The extra [conclusions].

In each function, `adapter` is an adapter's folder; None is the shipped one.
"""

from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path

from arguscope.conclusions.adapter import Adapter
from arguscope.conclusions.generator import Generator
from arguscope.errors import GeneratorError, MissingExtraError

__all__ = ["Generator", "check_extra", "is_prepared", "load_generator", "prepare"]

_PACKAGES = ("ctranslate2", "filelock", "huggingface_hub", "platformdirs", "safetensors")


def check_extra() -> None:
    if not all(map(find_spec, _PACKAGES)):
        raise GeneratorError(str(MissingExtraError("Writing conclusions", "conclusions")))


def prepare(adapter: Path | None = None, base_folder: Path | None = None) -> tuple[Adapter, Path]:
    """The adapter and its converted model, which is downloaded and made if need be."""
    check_extra()
    from arguscope.conclusions.cache import prepared

    opened = Adapter.open(adapter)
    return opened, prepared(opened, base_folder)


def is_prepared() -> bool:
    """Whether the shipped generator can be loaded without a download."""
    try:
        check_extra()
        from arguscope.conclusions.cache import folder_for, is_intact

        return is_intact(folder_for(Adapter.open()))
    except GeneratorError:
        return False


@lru_cache(maxsize=2)
def load_generator(adapter: Path | None, threads: int) -> Generator:
    opened, folder = prepare(adapter)
    return Generator(folder, opened.manifest, threads)
