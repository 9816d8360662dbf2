"""A rater's sheet, read back from whatever a spreadsheet made of it."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from arguscope.errors import InputError
from arguscope.studies.gurcke_2021.ranking.key import Key
from arguscope.studies.product import listed, plain, read_table_file

# One rater's ranks by argument, in the order of the key's systems. Skipped arguments are absent.
Ranks = dict[str, tuple[int, ...]]
_Table = list[list[str]]

_RANK = re.compile(r"'?0*([1-9][0-9]?)(?:[.,]0{0,2}|st|nd|rd|th)?", re.IGNORECASE)


class SheetError(InputError):
    """All that is wrong with a sheet, so that its rater need be asked only once."""

    def __init__(self, path: Path, problems: Iterable[str]) -> None:
        self.problems = [f"{path}: {problem}" for problem in problems]
        super().__init__(self.problems[0])


def read_sheet(path: Path, key: Key) -> Ranks:
    try:
        cells = _codes_and_ranks(read_table_file(path))
    except OSError as error:
        raise SheetError(path, [f"Cannot read it: {error.strerror}. Check the path."]) from None
    except InputError as error:
        raise SheetError(path, [str(error)]) from None
    if not any(rank for _, rank in cells):
        raise SheetError(path, ["It has no ranks. Fill it in, or leave it out."])
    known = {code for question in key.questions for code in question.codes}
    if known.isdisjoint(code for code, _ in cells):
        raise SheetError(
            path, ["The key has none of its codes. Give the key made with this sheet."]
        )

    problems = list(_stray_rows(cells, known))
    typed, ranks = dict(cells), {}
    for question in key.questions:
        try:
            if ranking := _ranking(question.codes, typed):
                ranks[question.argument] = ranking
        except InputError as error:
            problems.append(str(error))
    if problems:
        raise SheetError(path, problems)
    return ranks


def _stray_rows(cells: Sequence[tuple[str, str]], known: set[str]) -> Iterator[str]:
    seen: dict[str, str] = {}
    last = "the header"
    for code, rank in cells:
        if code in known:
            last = code
            if seen.setdefault(code, rank) != rank:
                yield f"{code} is in two rows, with different ranks. Delete one of the rows."
        elif rank:
            yield (
                f'A row below {last} has the rank "{rank[:20]}" but no code of the key. '
                "Rank only the conclusions, and leave their codes as they were."
            )


def _ranking(codes: Sequence[str], typed: dict[str, str]) -> tuple[int, ...] | None:
    """None for a skipped argument. Messages sort the codes, as the key's order is the secret."""
    in_order = sorted(codes)
    if missing := [code for code in in_order if code not in typed]:
        raise InputError(
            f"There is no row for {listed(missing)}. "
            "Put back what is missing; to skip an argument, leave its ranks empty."
        )
    if not any(typed[code] for code in codes):
        return None
    ranks: dict[str, int] = {}
    for code in in_order:
        if not typed[code]:
            raise InputError(f"{code} has no rank. Rank all of an argument's conclusions, or none.")
        number = _RANK.fullmatch(typed[code])
        if not number or (rank := int(number[1])) > len(codes):
            raise InputError(
                f'{code} has the rank "{typed[code][:20]}". '
                f"Type a whole number from 1 to {len(codes)}."
            )
        if same := [other for other in ranks if ranks[other] == rank]:
            raise InputError(
                f"{same[0]} and {code} both have rank {rank}. Use each rank once in an argument."
            )
        ranks[code] = rank
    return tuple(ranks[code] for code in codes)


def _codes_and_ranks(content: str | list[_Table]) -> list[tuple[str, str]]:
    tables = _splittings(content) if isinstance(content, str) else content
    found = [cells for cells in map(_below_header, tables) if cells is not None]
    if not found:
        raise InputError(
            "It has no row with the headings Rank and Code. "
            "Give a rater's sheet, with its headings, saved as XLSX or CSV."
        )
    filled = [cells for cells in found if any(rank for _, rank in cells)]
    if any(cells != filled[0] for cells in filled):
        raise InputError("It has several sheets with ranks. Save each rater's as its own file.")
    return (filled or found)[0]


def _below_header(table: _Table) -> list[tuple[str, str]] | None:
    for number, row in enumerate(table):
        headings = [plain(cell) for cell in row]
        if "code" in headings and "rank" in headings:
            if headings.count("rank") > 1:
                raise InputError("It has several Rank columns. Save each rater's as its own file.")
            code, rank = headings.index("code"), headings.index("rank")
            below = (cells for cells in table[number + 1 :] if cells != row)
            return [(_cell(cells, code).upper(), _cell(cells, rank)) for cells in below]
    return None


def _cell(row: Sequence[str], place: int) -> str:
    return unicodedata.normalize("NFKC", row[place]).strip() if place < len(row) else ""


def _splittings(text: str) -> Iterator[_Table]:
    """The text split at each usual separator. Only the right one shows the headings."""
    for separator in ",;\t|":
        lines = io.StringIO(text, newline="")
        with suppress(csv.Error):
            yield list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
