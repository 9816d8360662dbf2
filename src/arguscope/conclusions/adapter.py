"""An adapter: low-rank changes to a published BART, vouched for by a manifest."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from arguscope.errors import GeneratorError
from arguscope.files import file_hash, write_whole

FORMAT_VERSION = 1
SHIPPED = Path(__file__).parent / "shipped"

MANIFEST = "manifest.json"
WEIGHTS = "adapter.safetensors"


@dataclass(frozen=True, slots=True)
class Base:
    """The BART that was tuned. `name` is its hub name, or without a `revision` its folder."""

    name: str
    revision: str | None
    fingerprint: str


@dataclass(frozen=True, slots=True)
class Decoding:
    """The beam search. The last two limit runs of tokens: its own, and the premises'."""

    beam: int = 8
    min_tokens: int = 8
    max_tokens: int = 48
    length_penalty: float = 1.0
    longest_repeat: int = 2
    longest_copy: int = 4


@dataclass(frozen=True, slots=True)
class Manifest:
    """An adapter's description. A layer changes by `scale` times its `up` times its `down`."""

    name: str
    version: str
    licence: str
    base: Base
    scale: float
    template: str
    decoding: Decoding
    sha256: str
    training_data: list[dict[str, Any]] = field(default_factory=list)
    tuning: dict[str, Any] = field(default_factory=dict)
    scores: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Adapter:
    folder: Path
    manifest: Manifest

    @classmethod
    def open(cls, folder: Path | None = None) -> "Adapter":
        """The adapter in `folder`, or the shipped one, once its weights match their hash."""
        folder = folder or SHIPPED
        try:
            if not (folder / WEIGHTS).is_file():
                raise GeneratorError(
                    f"{folder} is not an adapter: it has no {WEIGHTS}. "
                    "Name a folder that holds one.",
                    "adapter",
                )
            manifest = _manifest_of(json.loads((folder / MANIFEST).read_bytes()), folder)
            if file_hash(folder / WEIGHTS) != manifest.sha256:
                raise damaged(folder, f"{WEIGHTS} does not match its hash")
        except KeyError as error:
            raise damaged(folder, f"{MANIFEST} lacks {error}") from None
        except (OSError, TypeError, ValueError) as error:
            raise damaged(folder, str(error)) from None
        return cls(folder, manifest)

    def write_manifest(self) -> None:
        fields = {"format": FORMAT_VERSION, **asdict(self.manifest)}
        write_whole(self.folder / MANIFEST, json.dumps(fields, indent=2) + "\n")


def damaged(folder: Path, cause: str) -> GeneratorError:
    return GeneratorError(
        f"The adapter {folder} is damaged ({cause}). Copy it again, or train it again.",
        "adapter",
    )


def _manifest_of(fields: dict[str, Any], folder: Path) -> Manifest:
    if fields["format"] > FORMAT_VERSION:
        raise GeneratorError(
            f"The adapter {folder} has format {fields['format']}, and this Arguscope reads up to "
            f"{FORMAT_VERSION}. Upgrade Arguscope."
        )
    known = {name: fields[name] for name in Manifest.__slots__ if name in fields}
    known.update(base=Base(**fields["base"]), decoding=Decoding(**fields["decoding"]))
    return Manifest(**known)
