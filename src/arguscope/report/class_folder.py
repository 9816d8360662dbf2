"""The files that a teacher gets for a class."""

import zlib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from urllib.parse import quote

from markupsafe import Markup

from arguscope.document import Analysis, Refusal, Source
from arguscope.report.class_entry import Entry, as_entry
from arguscope.report.class_lessons import Line, line_of
from arguscope.report.class_table import ClassRow, class_csv, neediest_first, row_of
from arguscope.report.names import FileNames
from arguscope.report.templating import render
from arguscope.report.view import View, view_of

TITLE = "Class report"

Given = Entry | Analysis | Refusal


def class_files(essays: Iterable[Given], title: str = TITLE) -> Iterator[tuple[str, bytes]]:
    """Each report as its essay arrives, then index.html, class.csv and all.html."""
    names, printable = FileNames(reserved=["index", "all"]), _Printable()
    lines: list[Line] = []
    drafts: dict[tuple[str, int], int] = {}  # A class set's own drafts, by pupil and number.
    for given in essays:
        entry, link = as_entry(given), None
        if isinstance(analysis := entry.result, Analysis):
            # A saved class's reports go by the name in its table, which the teacher may have set.
            source = Source.parse(None if given is entry else analysis.essay.source)
            name = f"{names.stem_for(source, analysis.essay.author)}.html"
            link = quote(name)
            yield name, render("report.html", view=report_view(entry, analysis)).encode()
            if given is not entry and (hand_in := analysis.essay.hand_in) and hand_in.pupil:
                drafts[hand_in.pupil, hand_in.draft] = len(lines)
        lines.append(line_of(entry, link))
        printable.add(entry)
    for (pupil, number), at in drafts.items():
        if (earlier := drafts.get((pupil, number - 1))) is not None:
            old, new = lines[earlier], lines[at]
            lines[earlier] = replace(old, row=replace(old.row, is_superseded=True))
            lines[at] = replace(new, row=replace(new.row, before=old.row))
    yield "index.html", render_index(lines, title).encode()
    yield "class.csv", b"".join(class_csv(line.row for line in lines))
    yield "all.html", printable.render(title, [line.row for line in lines]).encode()


def render_index(lines: Iterable[Line], title: str = TITLE) -> str:
    ranked = sorted(lines, key=lambda line: neediest_first(line.row))
    return render("index.html", title=title, lines=ranked)


def render_all(entries: Iterable[Entry], title: str = TITLE) -> str:
    """Every report in one document, to print at once."""
    printable, rows = _Printable(), []
    for entry in entries:
        printable.add(entry)
        rows.append(row_of(entry))
    return printable.render(title, rows)


def report_view(entry: Entry, analysis: Analysis, anchor: str = "") -> View:
    """The view of an entry's analysis. Its summary also says what only a class table knows."""
    view, row = view_of(analysis, teacher=entry.teacher, anchor=anchor), row_of(entry)
    said = [view.summary]
    if row.weak is None:
        said.append("No passage was judged either way.")
    elif not row.weak:
        said.append("No passage was judged weak.")
    if row.draft > 1:
        said.append(f"This is draft {row.draft}.")
    if (before := row.before) and before.weak is not None:
        count = f"{len(before.weak)} of {before.passages}"
        said.append(f"In draft {before.draft}, {count} could use more support.")
    return replace(view, summary=" ".join(said))


class _Printable:
    """The reports of all.html. They wait compressed, as a batch may hold thousands."""

    def __init__(self) -> None:
        self._bodies: list[bytes] = []

    def add(self, entry: Entry) -> None:
        body = ""
        if isinstance(entry.result, Analysis):
            view = report_view(entry, entry.result, f"report-{len(self._bodies) + 1}-")
            body = render("all_report.html", view=view)
        self._bodies.append(zlib.compress(body.encode()))

    def render(self, title: str, rows: list[ClassRow]) -> str:
        """`rows` are those of the entries that were added."""
        pairs = zip(rows, self._bodies, strict=True)
        wanted = [body for row, body in pairs if row.error is None and not row.is_superseded]
        return render(
            "all.html",
            title=title,
            count=len(wanted),
            refused=[row for row in rows if row.error is not None],
            reports=(Markup(zlib.decompress(body).decode()) for body in wanted),
        )
