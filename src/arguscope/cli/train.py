"""`arguscope train`."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from arguscope.cli.messages import tell
from arguscope.errors import MissingExtraError

if TYPE_CHECKING:
    from arguscope.training.recipe import Recipe
    from arguscope.training.run import Step

INTERRUPTED = 130
LINES_AN_EPOCH = 5


def train(
    data: Annotated[
        Path, typer.Argument(help="A brat folder or zip, or the data folder that a recipe needs.")
    ],
    out: Annotated[Path, typer.Option(help="The folder to write the bundle or adapter to.")],
    recipe: Annotated[Path | None, typer.Option(help="A TOML recipe; flags override it.")] = None,
    sufficiency: Annotated[
        Path | None, typer.Option(help="A table of labels: ESSAY, ARGUMENT, ANNOTATION.")
    ] = None,
    train_ids: Annotated[
        Path | None, typer.Option(help="The training essays, one id a line. Default: all.")
    ] = None,
    dev_ids: Annotated[
        Path | None, typer.Option(help="The essays to calibrate and score on. Default: a tenth.")
    ] = None,
    encoder: Annotated[
        str | None, typer.Option(help="A BERT or RoBERTa model: its hub name, or a folder.")
    ] = None,
    epochs: Annotated[int | None, typer.Option(min=1, help="Epochs of each stage.")] = None,
    seed: Annotated[int | None, typer.Option(min=0, max=2**32 - 1)] = None,
    name: Annotated[str | None, typer.Option(help="The model's name in records.")] = None,
    checkpoints: Annotated[
        Path | None, typer.Option(help="Where progress is saved. Default: OUT.checkpoints.")
    ] = None,
    fp32: Annotated[bool, typer.Option("--fp32", help="Do not quantise the encoder.")] = False,
    conclusions: Annotated[
        bool, typer.Option("--conclusions", help="Make an adapter for `conclude`, not a bundle.")
    ] = False,
    base_model: Annotated[
        str | None,
        typer.Option(help="With --conclusions, the BART: its hub name, or a folder."),
    ] = None,
) -> None:
    """Train a model on annotated essays. Run it again to resume after an interruption."""
    if conclusions and (encoder or sufficiency or fp32):
        raise typer.BadParameter("--encoder, --sufficiency and --fp32 are not for --conclusions.")
    if base_model and not conclusions:
        raise typer.BadParameter("--base-model goes with --conclusions. A bundle takes --encoder.")
    needed = ("peft", "ctranslate2", "platformdirs") if conclusions else ()
    if not all(map(find_spec, ("torch", "transformers", "onnx", *needed))):
        raise MissingExtraError("Training", "train")
    from arguscope.training.recipe import Recipe, read_recipe

    plan = read_recipe(recipe) if recipe else Recipe()
    paths = {"sufficiency": sufficiency, "train_ids": train_ids, "dev_ids": dev_ids}
    plan = replace(
        plan,
        name=name or plan.name,
        encoder=encoder or plan.encoder,
        seed=plan.seed if seed is None else seed,
        data=replace(plan.data, **{key: path.resolve() for key, path in paths.items() if path}),
        stages=tuple(replace(stage, epochs=epochs or stage.epochs) for stage in plan.stages),
    )
    checkpoints = checkpoints or Path(f"{out.resolve()}.checkpoints")
    try:
        if conclusions:
            _train_adapter(plan, data, out, checkpoints, base_model, epochs)
        else:
            _train_bundle(plan, data, out, checkpoints, int8=not fp32)
    except KeyboardInterrupt:
        tell("Training was interrupted. Run the same command to go on from the last checkpoint.")
        raise typer.Exit(INTERRUPTED) from None
    flag = "--adapter" if conclusions else "--model"
    tell(f"Wrote {out}; use it with {flag}. {checkpoints} can now be deleted.")


def _train_adapter(
    plan: "Recipe", data: Path, out: Path, checkpoints: Path, base: str | None, epochs: int | None
) -> None:
    from arguscope.training.conclusions import run
    from arguscope.training.run import Step

    tuning = replace(run.TUNING, epochs=epochs or run.TUNING.epochs, seed=plan.seed)
    with _progress([tuning.epochs]) as on_step:
        manifest = run.train(
            plan,
            data,
            out,
            checkpoints,
            lambda done, loss: on_step(Step(0, done, loss)),
            base=base or run.BASE,
            tuning=tuning,
        )
    for measure, value in manifest.scores.get("development", {}).items():
        print(f"development {measure}: {value}")


def _train_bundle(plan: "Recipe", data: Path, out: Path, checkpoints: Path, *, int8: bool) -> None:
    from arguscope.training import run

    with _progress([stage.epochs for stage in plan.stages]) as on_step:
        manifest = run.train(plan, data, out, checkpoints, on_step, int8=int8)
    for measure, score in manifest.scores.get("development", {}).items():
        print(f"development {measure}: {score['value']}")
    if manifest.calibration is None:
        tell("There were no sufficiency labels, so this model gives no verdicts.")


@contextmanager
def _progress(epochs: Sequence[int]) -> Iterator[Callable[["Step"], None]]:
    """A bar in a terminal; in a log, a few lines an epoch."""
    from rich.console import Console
    from rich.progress import Progress

    losses: list[float] = []
    last_line = None
    with Progress(console=Console(stderr=True), disable=not sys.stderr.isatty()) as bar:
        task = bar.add_task("Reading the data", total=sum(epochs))

        def on_step(step: "Step") -> None:
            nonlocal last_line
            losses[:] = [*losses[-49:], step.loss]
            status = (
                f"Stage {step.stage + 1} of {len(epochs)}, epoch {step.epochs_done:.1f} "
                f"of {epochs[step.stage]}, loss {sum(losses) / len(losses):.2f}"
            )
            done = sum(epochs[: step.stage]) + step.epochs_done
            bar.update(task, completed=done, description=status)
            if bar.disable and last_line != (line := int(done * LINES_AN_EPOCH)):
                last_line = line
                tell(status)

        yield on_step
