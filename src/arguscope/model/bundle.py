"""A bundle: ONNX graphs and a tokenizer, vouched for by a manifest."""

import hashlib
import json
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from arguscope.document import Essay
from arguscope.errors import BundleError
from arguscope.files import file_hash, write_whole
from arguscope.model.calibration import Calibration, Decoding
from arguscope.model.encoding import Windowing

FORMAT_VERSION = 2
SHIPPED = Path(__file__).parent / "shipped"

MANIFEST = "manifest.json"
TOKENIZER = "tokenizer.json"
ENCODER = "encoder.onnx"
REVIEWER = "reviewer.onnx"
JUDGE = "judge.onnx"
LINKER = "linker.onnx"
TAGGER = "tagger.onnx"
FINGERPRINTS = "fingerprints.txt"
PARTS_BY_FORMAT = {
    1: (TOKENIZER, ENCODER, TAGGER, LINKER),
    2: (TOKENIZER, ENCODER, REVIEWER, JUDGE, LINKER, FINGERPRINTS),
}

_REMEDY = "Copy the bundle again, or make it again with `arguscope train`."


@dataclass(frozen=True, slots=True)
class Manifest:
    name: str
    version: str
    licence: str
    encoder: str
    precision: str
    windowing: Windowing
    calibration: Calibration | None  # Of local sufficiency. None: it had no such labels.
    sha256: dict[str, str]
    review_calibration: Calibration | None = None  # Of the verdict. None: it had no reviews.
    reads_prompts: bool = False  # It has learnt to tell an essay that is off its question.
    links_far: bool = False  # Its annotated essays have links from one passage to another.
    decoding: Decoding = field(default_factory=Decoding)
    architecture: dict[str, Any] = field(default_factory=dict)
    training_data: list[dict[str, Any]] = field(default_factory=list)
    recipe: dict[str, Any] = field(default_factory=dict)
    scores: dict[str, Any] = field(default_factory=dict)
    format: int = FORMAT_VERSION


@dataclass(frozen=True)
class Bundle:
    folder: Path
    manifest: Manifest

    @classmethod
    def open(cls, folder: Path | str | None = None) -> "Bundle":
        """The bundle in `folder`, or the shipped one, once every part matches its hash."""
        folder = SHIPPED if folder is None else Path(folder)
        bundle = cls(folder, _read_manifest(folder))
        for part in bundle.parts:
            try:
                intact = file_hash(folder / part) == bundle.manifest.sha256.get(part)
            except OSError as error:
                raise damaged(folder, f"{part} cannot be read ({error.strerror})") from None
            if not intact:
                raise damaged(folder, f"{part} does not match its hash in {MANIFEST}")
        return bundle

    @property
    def parts(self) -> tuple[str, ...]:
        """Its files, but for the manifest."""
        return PARTS_BY_FORMAT[self.manifest.format]

    @cached_property
    def fingerprints(self) -> frozenset[str]:
        """Those of the texts that it learnt from. Format 1 does not record them."""
        listed = FINGERPRINTS in self.parts
        return frozenset((self.folder / FINGERPRINTS).read_text().split() if listed else ())

    def was_trained_on(self, essay: Essay) -> bool:
        return fingerprint("".join(map(essay.quote, essay.paragraphs))) in self.fingerprints


def fingerprint(body: str) -> str:
    """A hash of an essay's letters and digits, without its title."""
    return hashlib.sha256("".join(filter(str.isalnum, body)).encode()).hexdigest()[:10]


def write_manifest(folder: Path, manifest: Manifest) -> None:
    fields = {"format": manifest.format} | asdict(manifest)
    write_whole(folder / MANIFEST, json.dumps(fields, indent=2) + "\n")


def damaged(folder: Path, cause: str) -> BundleError:
    return BundleError(f"The model bundle {folder} is damaged: {cause}. {_REMEDY}")


def _read_manifest(folder: Path) -> Manifest:
    if not (folder / MANIFEST).is_file():
        raise BundleError(
            f"{folder} is not a model bundle: it has no {MANIFEST}. "
            "Name a folder that `arguscope train` wrote."
        )
    try:
        fields = json.loads((folder / MANIFEST).read_bytes())
        if fields["format"] > FORMAT_VERSION:
            raise BundleError(
                f"The model bundle {folder} has format {fields['format']}, newer than this "
                f"Arguscope reads ({FORMAT_VERSION}). Upgrade Arguscope."
            )
        if fields["format"] not in PARTS_BY_FORMAT:
            raise ValueError(f"format {fields['format']} never existed")
        known = {name: fields[name] for name in Manifest.__slots__ if name in fields}
        known["sha256"] = dict(fields["sha256"])
        known["windowing"] = Windowing(**fields["windowing"])
        known["decoding"] = Decoding(**fields.get("decoding", {}))
        for name in ("calibration", "review_calibration"):
            if known.get(name) is not None:
                known[name] = Calibration(**known[name])
        return Manifest(**known)
    except KeyError as error:
        raise damaged(folder, f"{MANIFEST} lacks {error}") from None
    except (OSError, TypeError, ValueError) as error:
        raise damaged(folder, f"{MANIFEST} cannot be read ({error})") from None
