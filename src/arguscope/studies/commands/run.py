"""The command that runs a study. Every study has it, and adds its own flags and subcommands."""

import inspect
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from arguscope.cli.messages import tell
from arguscope.errors import InputError, MissingExtraError

if TYPE_CHECKING:
    from arguscope.studies.harness.report import Study

INTERRUPTED = 130

RunFolder = Annotated[Path, typer.Option("--out", help="The folder of a run.")]
Cache = Annotated[
    Path | None,
    typer.Option(help="Where text and large results are kept. Default: the user's cache."),
]
Page = Annotated[
    Path | None, typer.Option(dir_okay=False, help="The file for the page. Default: in --out.")
]


def require_extra() -> None:
    if not all(map(find_spec, ("torch", "transformers", "optuna", "sklearn", "nltk"))):
        raise MissingExtraError("A study", "studies")


def study_app(name: str, own_flags: Callable[..., None]) -> typer.Typer:
    """The command of the study `name`, which its package's `study.STUDY` defines.

    `own_flags` is never called: its docstring is the help, and its parameters are flags whose
    values reach the plan as `Request.options`.
    """
    app = typer.Typer(name=name, help=own_flags.__doc__, no_args_is_help=True)

    def load() -> "Study":
        require_extra()
        study: Study = import_module(f"arguscope.studies.{name.replace('-', '_')}.study").STUDY
        return study

    def run(
        context: typer.Context,
        budget: Annotated[
            Literal["smoke", "reduced", "thesis"] | None,
            typer.Option(help="Tiny models, hours on a CPU, or the full protocol."),
        ] = None,
        data: Annotated[Path | None, typer.Option(help="The folder of the corpora.")] = None,
        out: Annotated[
            Path | None, typer.Option(help="The folder for the results. A run there is resumed.")
        ] = None,
        dry_run: Annotated[
            bool, typer.Option("--dry-run", help="List the units, and run and write nothing.")
        ] = False,
        only: Annotated[
            list[str] | None,
            typer.Option(help="Run the units that match this pattern, and those they need."),
        ] = None,
        refill_cache: Annotated[
            bool,
            typer.Option("--refill-cache", help="Also redo units whose text is no longer cached."),
        ] = False,
        minutes: Annotated[
            float | None, typer.Option(min=0, help="Start no unit after this many minutes.")
        ] = None,
        threads: Annotated[
            int | None, typer.Option(min=1, help="Threads a unit. Default: all; 1 with --ray.")
        ] = None,
        ray: Annotated[
            str | None, typer.Option(help="Run on the Ray cluster at this address, or `local`.")
        ] = None,
        encoder: Annotated[
            str | None, typer.Option(help="Another encoder: its hub name, or a folder.")
        ] = None,
        word_vectors: Annotated[
            Path | None, typer.Option(help="A word2vec or GloVe file. Default: a stand-in.")
        ] = None,
        cache: Cache = None,
        page: Page = None,
        **options: Any,
    ) -> None:
        if context.invoked_subcommand:
            return
        if budget is None or data is None or (out is None and not dry_run):
            context.fail("Give --budget, --data and --out.")
        study = load()
        from arguscope.studies.harness import running
        from arguscope.studies.harness.report import write_report
        from arguscope.studies.harness.store import Store
        from arguscope.studies.harness.units import Request

        plan = study.plan(Request(budget, data, encoder, word_vectors, options))
        store = Store(out, cache) if out else None
        units = running.select(plan, only or ())
        if dry_run or store is None:
            print("\n".join(running.listing(units, store, refill=refill_cache)))
            return
        store.begin(name, budget, plan)
        if old := store.superseded(plan):
            tell(f"{len(old)} results with other settings are kept but unused, such as {old[0]}.")
        try:
            failed = running.run(
                units, store, tell, threads=threads, ray=ray, minutes=minutes, refill=refill_cache
            )
        except KeyboardInterrupt:
            tell("The run was interrupted. Run the same command to go on.")
            raise typer.Exit(INTERRUPTED) from None
        finally:
            written = write_report(study, store, page)
            tell(f"Wrote {store.folder / 'results.json'} and {written}.")
        if remade := store.results().read_other_versions():
            tell(
                f"{len({name for names in remade.values() for name in names})} results are kept "
                f"that read an earlier, different output of a unit such as {min(remade)}."
            )
        if failed:
            tell(f"{len(failed)} units have no result. Run the same command to try them again.")
            raise typer.Exit(1)

    # Typer reads the flags from the signature.
    shared = list(inspect.signature(run).parameters.values())[:-1]
    own = inspect.signature(own_flags).parameters.values()
    run.__signature__ = inspect.Signature([*shared, *own])  # type: ignore[attr-defined]
    app.callback(invoke_without_command=True)(run)

    @app.command()
    def report(out: RunFolder, page: Page = None) -> None:
        """Make results.json and the page again from a run's saved results, without the corpora."""
        study = load()
        from arguscope.studies.harness.report import write_report
        from arguscope.studies.harness.store import Store

        store = Store(out)
        if (found := store.results().study) != name:
            raise InputError(f"{out} holds a run of {found}. Give the folder of a run of {name}.")
        tell(f"Wrote {out / 'results.json'} and {write_report(study, store, page)}.")

    return app
