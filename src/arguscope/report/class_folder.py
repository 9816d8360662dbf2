"""The files that a teacher gets for a class."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from urllib.parse import quote

from arguscope.document import Analysis, Refusal
from arguscope.report.class_table import ClassRow, class_csv, render_index, row_of
from arguscope.report.names import FileNames
from arguscope.report.page import render_report


def class_files(
    results: Iterable[Analysis | Refusal], dismissed: Mapping[int, Collection[int]] | None = None
) -> Iterator[tuple[str, bytes]]:
    """Each report as its result arrives, then index.html and class.csv.

    `dismissed` maps a result's position to the indexes of its rejected flags.
    """
    names = FileNames(reserved=["index"])
    rows: list[tuple[ClassRow, str | None]] = []
    for position, result in enumerate(results):
        rejected = (dismissed or {}).get(position, ())
        link = None
        if isinstance(result, Analysis):
            name = f"{names.stem_for(result)}.html"
            link = quote(name)
            yield name, render_report(result, rejected).encode()
        rows.append((row_of(result, rejected), link))
    yield "index.html", render_index(rows).encode()
    yield "class.csv", b"".join(class_csv(row for row, _ in rows))
