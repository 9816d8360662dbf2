"""The raters' sheets, as XLSX or CSV: an argument's premises, then its conclusions to rank."""

import codecs
import io
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from arguscope.errors import OutputError
from arguscope.files import write_whole
from arguscope.studies.gurcke_2021.ranking.drawing import Block, Draw
from arguscope.studies.product import csv_line, one_line

SheetFormat = Literal["xlsx", "csv"]

INSTRUCTIONS = """\
How to fill in your sheet

Each block has the premises of an argument, and then {count} conclusions. Rank the conclusions
by how likely someone is to draw them from those premises: 1 for the likeliest, {count} for the
least likely.

- Use each rank once in a block, and type only in the Rank column.
- Take the premises to be true, and adopt their writer's beliefs.
- If the conclusions are about different things, decide which of those the premises point to.
- Of two conclusions that say much the same, prefer the one that is better put.
- The texts come from learners' essays. Overlook mistakes of language.
- If you do not understand a block, leave all of its ranks empty.

Work alone. Save the sheet as XLSX or CSV, and send it back.
"""


class _Row(NamedTuple):
    part: str = ""
    text: str = ""
    rank: str = ""
    code: str = ""


HEADER = _Row("Part", "Text", "Rank", "Code")


def write_sheets(drawn: Draw, out: Path, format: SheetFormat) -> None:
    """`key.json`, and in `sheets/` all that raters may see."""
    key, folder = out / "key.json", out / "sheets"
    for path in (key, folder):
        if path.exists():
            raise OutputError(
                f"{path} exists, and raters' work may depend on it. Choose another folder.", "out"
            )
    count = len(drawn.key.systems)
    write_whole(key, drawn.key.as_json())
    write_whole(folder / "instructions.txt", INSTRUCTIONS.format(count=count))
    for number, blocks in enumerate(drawn.sheets, 1):
        rows = list(_rows(blocks))
        content = _workbook(rows, count) if format == "xlsx" else _csv(rows)
        write_whole(folder / f"rater-{number}.{format}", content)


def _rows(blocks: Sequence[Block]) -> Iterator[_Row]:
    yield HEADER
    for block in blocks:
        yield from (_Row("Premise", one_line(text)) for text in block.premises)
        yield from (_Row("Conclusion", one_line(t), code=code) for code, t in block.conclusions)
        yield _Row()


def _csv(rows: Sequence[_Row]) -> bytes:
    return codecs.BOM_UTF8 + b"".join(map(csv_line, rows))


def _workbook(rows: Sequence[_Row], count: int) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font, PatternFill
    from openpyxl.worksheet.datavalidation import DataValidation

    workbook = Workbook()
    sheet = workbook.worksheets[0]
    sheet.title, sheet.freeze_panes = "Rankings", "A2"
    for column, width in zip("ABCD", (12, 100, 8, 11), strict=True):
        sheet.column_dimensions[column].width = width
    ranks = DataValidation(
        "whole", 1, count, showErrorMessage=True, error=f"A rank is a number from 1 to {count}."
    )
    sheet.add_data_validation(ranks)
    for number, row in enumerate(rows, 1):
        for place, text in enumerate(row, 1):
            if text:
                cell = sheet.cell(number, place, text)
                cell.data_type = "s"  # Else a text that begins with = is a formula.
                cell.alignment = Alignment(wrap_text=True, vertical="top")
                cell.font = Font(name="Calibri", size=11, bold=bool(row.code))
        if row.code and row != HEADER:
            sheet[f"C{number}"].fill = PatternFill("solid", fgColor="FFF2CC")
            ranks.add(f"C{number}")
    content = io.BytesIO()
    workbook.save(content)
    return content.getvalue()
