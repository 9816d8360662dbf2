"""A recipe: everything that decides what a training run makes."""

import tomllib
from dataclasses import dataclass, field, replace
from math import fsum
from pathlib import Path
from typing import Annotated

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError, with_config

from arguscope.errors import InputError
from arguscope.model.calibration import Decoding

DEFAULT_LICENCE = "That of its training data and its encoder."

Share = Annotated[float, Field(ge=0, le=1)]
Amount = Annotated[float, Field(ge=0)]
Count = Annotated[int, Field(ge=0)]
Positive = Annotated[int, Field(gt=0)]


@dataclass(frozen=True, slots=True)
class Variation:
    """How often an essay is shown in another form."""

    no_title: Share = 0.15
    prompt: Share = 0.08
    wrong_prompt: Share = 0.0
    no_breaks: Share = 0.04
    more_breaks: Share = 0.04
    alone: Share = 0.08
    typos: Share = 0.0


@dataclass(frozen=True, slots=True)
class Stage:
    """One run of the optimiser, with its own warm-up and linear decay.

    An epoch holds every annotated essay, and the given amount of each other source.
    """

    epochs: Positive = 9
    encoder_rate: Amount = 1.8e-4
    head_rate: Amount = 1e-3
    layer_decay: Share = 0.92
    frozen_layers: Count = 0
    batch_tokens: Positive = 480
    batches_a_step: Positive = 1
    variation: Variation = field(default_factory=Variation)
    annotated_passes: Positive = 1
    reviewed_essays: Count = 0
    written_essays: Count = 0
    contrast_cases: Count = 0
    written_paragraphs: Count = 0
    written_graphs: Count = 0
    persuade_essays: Count = 0
    microtexts: Count = 0
    persuade_objections: Count = 0
    swapped_claims: Share = 0.0
    opposition_weight: Amount = 0.25
    thesis_weight: Amount = 1.0
    feed_forward: Positive | None = None

    @property
    def needs_teacher(self) -> bool:
        return bool(self.persuade_essays or self.persuade_objections or self.microtexts)


@dataclass(frozen=True, slots=True)
class Step:
    """Progress: the stage (from 0), the epochs of it that are done, and the last loss."""

    stage: int
    epochs_done: float
    loss: float


@dataclass(frozen=True, slots=True)
class Sources:
    """Paths within the data folder, but from `paragraphs` on, beside the recipe."""

    brat: Path = Path()
    train_ids: Path | None = None
    dev_ids: Path | None = None
    sufficiency: Path | None = None
    label_map: Path | None = None
    prompts: Path | None = None
    persuade: Path | None = None
    microtexts: Path | None = None
    reviews: tuple[Path, ...] = ()
    paragraphs: Path | None = None
    essays: Path | None = None
    graphs: Path | None = None
    own_reviews: Path | None = None
    topics: Path | None = None
    readings: Path | None = None


@with_config(ConfigDict(extra="forbid"))
@dataclass(frozen=True, slots=True)
class Recipe:
    name: str = "custom"
    version: str = "1"
    licence: str | None = None
    encoder: str = "sentence-transformers/all-MiniLM-L12-v2"
    vocabulary: Positive | None = None
    window: Annotated[int, Field(ge=32)] | None = None
    from_model: Path | None = None
    teacher: Path | None = None
    train_on_dev: bool = False
    seed: Count = 1
    head_dropout: Share = 0.2
    encoder_dropout: Share = 0.1
    relevance_shift: float = 0.0
    blend: Share | tuple[Share, ...] = 0.0
    unsure: tuple[Share, Share] | None = None
    decoding: Decoding | None = None
    data: Sources = field(default_factory=Sources)
    credit: dict[str, str] = field(default_factory=dict)
    stages: Annotated[tuple[Stage, ...], Field(min_length=1)] = (Stage(),)

    def __post_init__(self) -> None:
        if self.unsure and self.unsure[0] > self.unsure[1]:
            raise ValueError("unsure must give its lower probability first")
        shares = self.stage_shares
        if len(shares) > len(self.stages) or shares[-1] < 0:
            raise ValueError("blend needs a stage for each share, and shares that sum to 1 or less")
        pruned = max((at for at, stage in enumerate(self.stages) if stage.feed_forward), default=0)
        if any(shares[:pruned]):
            raise ValueError("blend cannot take in a stage from before feed_forward")

    @property
    def stage_shares(self) -> list[float]:
        """Each stage's share of the final weights. `blend` gives those just before the last."""
        if isinstance(self.blend, tuple):
            earlier = list(self.blend)
        else:
            earlier = [self.blend][: len(self.stages) - 1]
        return [*[0.0] * (len(self.stages) - 1 - len(earlier)), *earlier, 1 - fsum(earlier)]


RECIPE = TypeAdapter(Recipe)


def read_recipe(path: Path) -> Recipe:
    try:
        recipe = RECIPE.validate_python(tomllib.loads(path.read_text("utf-8-sig")))
        beside = {
            name: path.parent / given
            for name in ("paragraphs", "essays", "graphs", "own_reviews", "topics", "readings")
            if (given := getattr(recipe.data, name))
        }
        return replace(recipe, data=replace(recipe.data, **beside))
    except OSError as error:
        cause = error.strerror
    except ValidationError as error:
        first = error.errors()[0]
        cause = f"{'.'.join(map(str, first['loc']))}: {first['msg']}".removeprefix(": ")
    except ValueError as error:
        cause = str(error)
    raise InputError(
        f"The recipe {path} cannot be used ({cause}). docs/training.md lists its settings."
    )
