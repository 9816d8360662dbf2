"""`arguscope.train`, and the recipe that its arguments and the command's flags add up to."""

import os
from collections.abc import Callable
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

from arguscope.errors import InputError, MissingExtraError
from arguscope.files import Output
from arguscope.model.bundle import SHIPPED, Manifest
from arguscope.training.recipe import Recipe, Step, read_recipe

PathLike = str | os.PathLike[str]


def train(
    data: PathLike,
    out: PathLike,
    *,
    recipe: PathLike | Recipe | None = None,
    from_model: PathLike | None = None,
    teacher: PathLike | None = None,
    encoder: str | None = None,
    sufficiency: PathLike | None = None,
    train_ids: PathLike | None = None,
    dev_ids: PathLike | None = None,
    label_map: PathLike | None = None,
    epochs: int | None = None,
    seed: int | None = None,
    name: str | None = None,
    checkpoints: PathLike | None = None,
    fp32: bool = False,
    overwrite: bool = False,
    on_step: Callable[[Step], None] = lambda step: None,
) -> Manifest:
    """Train on the annotated essays in `data`, and write a bundle to `out`.

    The arguments are the flags of `arguscope train`. `from_model` may be "shipped".
    """
    require_packages()
    from arguscope.training import run

    plan = plan_of(
        recipe,
        from_model=from_model,
        teacher=teacher,
        encoder=encoder,
        epochs=epochs,
        seed=seed,
        name=name,
        sufficiency=sufficiency,
        train_ids=train_ids,
        dev_ids=dev_ids,
        label_map=label_map,
    )
    inputs = [Path(data), *filter(None, [plan.from_model, plan.teacher])]
    saved = Path(checkpoints) if checkpoints else checkpoints_of(Path(out))
    output = Output(Path(out), inputs, overwrite)
    return run.train(plan, Path(data), output, saved, on_step, int8=not fp32)


def plan_of(
    recipe: PathLike | Recipe | None,
    *,
    from_model: PathLike | None = None,
    teacher: PathLike | None = None,
    encoder: str | None = None,
    epochs: int | None = None,
    seed: int | None = None,
    name: str | None = None,
    **paths: PathLike | None,
) -> Recipe:
    """The recipe, with what is given here in place of its own. `paths` are among its `data`."""
    if from_model and encoder:
        raise InputError("A model to go on from has its own encoder. Name only one of the two.")
    if epochs is not None and epochs < 1:
        raise InputError(f"Training cannot take {epochs} epochs. Give 1 or more.")
    recipe = Recipe() if recipe is None else recipe
    plan = recipe if isinstance(recipe, Recipe) else read_recipe(Path(recipe))
    given = {key: Path(path).resolve() for key, path in paths.items() if path}
    return replace(
        plan,
        name=name or plan.name,
        encoder=encoder or plan.encoder,
        from_model=_bundle_folder(from_model) or plan.from_model,
        teacher=_bundle_folder(teacher) or plan.teacher,
        seed=plan.seed if seed is None else seed,
        data=replace(plan.data, **given),  # type: ignore[arg-type]
        stages=tuple(replace(stage, epochs=epochs or stage.epochs) for stage in plan.stages),
    )


def checkpoints_of(out: Path) -> Path:
    return Path(f"{out.resolve()}.checkpoints")


def require_packages(*more: str) -> None:
    if not all(map(find_spec, ("torch", "transformers", "onnx", *more))):
        raise MissingExtraError("Training", "train")


def _bundle_folder(given: PathLike | None) -> Path | None:
    if given is None:
        return None
    return SHIPPED if str(given) == "shipped" and not Path(given).exists() else Path(given)
