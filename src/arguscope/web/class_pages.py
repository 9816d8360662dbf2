"""The teacher's pages and downloads."""

import io
import zipfile
from http import HTTPStatus
from typing import Literal
from urllib.parse import quote

from fastapi import APIRouter, Depends, HTTPException, Response
from fastapi.responses import HTMLResponse

from arguscope.classroom.handing_back import corrections_jsonl, entry_for
from arguscope.classroom.marks import ABOUT_THE_ESSAY, FAULT_KINDS, of_kind
from arguscope.classroom.roster import Pupil, SavedClass
from arguscope.classroom.sheet import sections_of, sentences_of
from arguscope.document import Analysis
from arguscope.feedback.revision import compare
from arguscope.report.class_entry import Entry
from arguscope.report.class_folder import class_files, render_all, report_view
from arguscope.report.class_lessons import Line, line_of
from arguscope.report.class_table import class_csv, neediest_first, row_of
from arguscope.web.class_actions import Id
from arguscope.web.launch_token import require_token
from arguscope.web.pages import render
from arguscope.web.state import ServerState, State

# The printable file carries its own styles, and needs no script.
_PRINT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'"

router = APIRouter(prefix="/class", dependencies=[Depends(require_token)])


@router.get("")
def classes(state: State) -> Response:
    return render("classes.html", state=state, classes=state.classroom.classes())


@router.get("/{class_id}")
def overview(
    class_id: Id, state: State, tab: Literal["pupils", "lessons", "settings"] = "pupils"
) -> Response:
    saved = state.classroom.open(class_id)
    analyses = [file.result for file in saved.essays if isinstance(file.result, Analysis)]
    ranked = _ranked(saved)
    return render(
        f"class_{tab}.html",
        state=state,
        saved=saved,
        tab=tab,
        lines=[line for _, line in ranked],
        pupils={line.link: pupil for pupil, line in ranked},
        waiting=sum(file.is_pending for file in saved.essays),
        has_other_model=any(a.model not in (None, state.analyzer.model) for a in analyses),
    )


@router.get("/{class_id}/pupils/{pupil_id}")
def pupil_page(
    class_id: Id,
    pupil_id: Id,
    state: State,
    draft: int = 0,
    tab: Literal["marking", "report", "changes", "files"] = "marking",
) -> Response:
    saved = state.classroom.open(class_id)
    pupil = saved.pupil(pupil_id)
    shown = next((d for d in pupil.drafts if d.number == draft), pupil.drafts[-1])
    entry = entry_for(pupil, shown)
    analysis = entry.result if isinstance(entry.result, Analysis) else None
    before = entry.before.result if entry.before else None
    tabs = ["files"]
    if analysis and not shown.essay.is_waiting:
        tabs[:0] = ["marking", "report", *["changes"] * isinstance(before, Analysis)]
    tab = tab if tab in tabs else "marking" if "marking" in tabs else "files"
    values: dict[str, object] = {}
    if analysis and tab == "marking":
        marks = shown.essay.marks
        values = {
            "sections": sections_of(analysis, marks),
            "sentences": sentences_of(analysis),
            "dismissals": of_kind(marks, "dismissal"),
            "about_the_essay": ABOUT_THE_ESSAY,
            "fault_kinds": [kind for kind in FAULT_KINDS if kind != "insufficient"],
        }
    if analysis and isinstance(before, Analysis) and tab == "changes":
        values = {"before": before, "revision": compare(before, analysis)}
    return render(
        f"pupil_{tab}.html",
        state=state,
        saved=saved,
        pupil=pupil,
        draft=shown,
        tab=tab,
        tabs=tabs,
        entry=entry,
        row=row_of(entry),
        view=analysis and report_view(entry, analysis),
        order=[other for other, _ in _ranked(saved)],
        waiting=sum(file.is_pending for file in saved.essays),
        **values,
    )


@router.get("/{class_id}/class.csv")
def table(class_id: Id, state: State) -> Response:
    saved, entries = _finished(state, class_id)
    return _download(f"{saved.name}.csv", "text/csv", b"".join(class_csv(map(row_of, entries))))


@router.get("/{class_id}/reports.zip")
def reports(class_id: Id, state: State) -> Response:
    saved, entries = _finished(state, class_id)
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in class_files(entries, saved.name):
            archive.writestr(name, data)
    return _download(f"{saved.name} reports.zip", "application/zip", content.getvalue())


@router.get("/{class_id}/all.html")
def printable(class_id: Id, state: State) -> Response:
    saved, entries = _finished(state, class_id)
    headers = {"Content-Security-Policy": _PRINT_POLICY}
    return HTMLResponse(render_all(entries, saved.name), headers=headers)


@router.get("/{class_id}/corrections.jsonl")
def corrections(class_id: Id, state: State) -> Response:
    if not (content := b"".join(corrections_jsonl(state.classroom.open(class_id)))):
        raise HTTPException(
            HTTPStatus.CONFLICT,
            "You have corrected nothing yet. Give a verdict, a fault, a side or a thesis first.",
        )
    return _download("corrections.jsonl", "application/jsonl", content)


def _ranked(saved: SavedClass) -> list[tuple[Pupil, Line]]:
    """The pupils whose latest draft has been analysed or refused, the neediest first."""
    lines = [
        (pupil, line_of(entry_for(pupil), f"/class/{saved.id}/pupils/{pupil.id}"))
        for pupil in saved.pupils
        if not pupil.drafts[-1].essay.is_waiting
    ]
    return sorted(lines, key=lambda pair: neediest_first(pair[1].row))


def _finished(state: ServerState, class_id: int) -> tuple[SavedClass, list[Entry]]:
    saved = state.classroom.open(class_id)
    if any(file.is_pending for file in saved.essays):
        raise HTTPException(HTTPStatus.CONFLICT, "The class is still being read. Wait a moment.")
    by_name = sorted(saved.pupils, key=lambda pupil: pupil.name.casefold())
    return saved, [entry_for(pupil) for pupil in by_name]


def _download(name: str, media_type: str, content: bytes) -> Response:
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}
    return Response(content, media_type=media_type, headers=headers)
