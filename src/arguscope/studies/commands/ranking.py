"""`arguscope study gurcke-2021 sheets` and `rankings`."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Literal

import typer

from arguscope.cli.messages import tell
from arguscope.cli.options import OverwriteOption
from arguscope.errors import InputError
from arguscope.files import Output
from arguscope.studies.commands.run import Cache, require_extra


def sheets(
    run: Annotated[Path, typer.Argument(help="The folder of a run, whose conclusions are ranked.")],
    data: Annotated[Path, typer.Option(help="The folder of the corpora.")],
    out: Annotated[Path, typer.Option(help="The folder for key.json and sheets/.")],
    raters: Annotated[int, typer.Option(min=1, max=1000, help="How many sheets to make.")] = 5,
    arguments: Annotated[
        int, typer.Option(min=2, help="How many arguments to rank. Half are sufficient.")
    ] = 100,
    seed: Annotated[int, typer.Option(help="Another number gives another draw.")] = 1,
    format: Annotated[Literal["xlsx", "csv"], typer.Option(help="The sheets' format.")] = "xlsx",
    cache: Cache = None,
) -> None:
    """Make blinded, shuffled sheets on which raters rank conclusions, and a separate key."""
    if arguments % 2:
        raise typer.BadParameter("give an even number.", param_hint="--arguments")
    require_extra()
    from arguscope.studies.gurcke_2021.data import read_paragraphs, sub
    from arguscope.studies.gurcke_2021.ranking.conclusions import out_of_fold_conclusions
    from arguscope.studies.gurcke_2021.ranking.drawing import draw
    from arguscope.studies.gurcke_2021.ranking.sheets import write_sheets
    from arguscope.studies.harness.store import Store

    generated = out_of_fold_conclusions(Store(run, cache))
    paragraphs = sub(read_paragraphs(data))
    drawn = draw(paragraphs, generated, arguments=arguments, raters=raters, seed=seed)
    write_sheets(drawn, out, format)
    tell(f"The sheets in {out / 'sheets'} compare: {', '.join(drawn.key.systems)}.")
    tell(f"Keep {out / 'key.json'}, and do not show it to the raters.")


def rankings(
    files: Annotated[list[Path], typer.Argument(help="The filled sheets, one for each rater.")],
    key: Annotated[Path, typer.Option(help="The key.json that was made with the sheets.")],
    out: Annotated[
        Path | None, typer.Option(help="A folder for rankings.md and rankings.json.")
    ] = None,
    overwrite: OverwriteOption = False,
) -> None:
    """Read the raters' sheets, and print their agreement and each model's ranks."""
    require_extra()
    from arguscope.studies.gurcke_2021.ranking.filled_sheets import SheetError, read_sheet
    from arguscope.studies.gurcke_2021.ranking.key import read_key
    from arguscope.studies.gurcke_2021.ranking.summary import summary
    from arguscope.studies.product import one_line

    secret = read_key(key)
    raters, problems = {}, []
    for place, path in enumerate(files):
        if path.resolve() in map(Path.resolve, files[:place]):
            raise InputError(f"{path} is given twice. Give each rater's sheet once.")
        try:
            raters[one_line(str(path))] = read_sheet(path, secret)
        except SheetError as error:
            problems += error.problems
    for problem in problems:
        tell(problem)
    if problems:
        raise typer.Exit(1)
    report = summary(secret, raters)
    if out:
        figures = ",\n".join(json.dumps(asdict(figure)) for figure in report.figures)
        contents = {"rankings.md": report.page, "rankings.json": f"[\n{figures}\n]\n"}
        outputs = {name: Output(out / name, [key, *files], overwrite) for name in contents}
        for output in outputs.values():
            output.check()
        for name, output in outputs.items():
            output.write(contents[name])
    print(report.page, end="")
