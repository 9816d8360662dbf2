"""The student's page. The server keeps no draft: the browser sends back the records it got."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse

from arguscope.document import Analysis, Refusal
from arguscope.errors import InputError
from arguscope.feedback.revision import compare
from arguscope.formats.record import from_record, to_record
from arguscope.readers.limits import DEFAULT_LIMITS
from arguscope.report.page import render_report
from arguscope.report.view import view_of
from arguscope.web.api import result_of
from arguscope.web.bodies import Body, read_body, read_json
from arguscope.web.pages import render
from arguscope.web.state import State

router = APIRouter(prefix="/page")


@router.post("/file")
async def file(request: Request, state: State) -> Response:
    """A file's record, and its whole text to go on editing: a record has only what was analysed."""
    body = await read_body(request, DEFAULT_LIMITS.document_mb, "Save it without its pictures.")

    def read() -> Response:
        analysis = _analysed(result_of(body, state))
        text = analysis.essay.whole_text or analysis.essay.text
        return JSONResponse({"text": text, "record": to_record(analysis)})

    return await state.run(request, read)


@router.post("/draft")
async def draft(request: Request, state: State) -> Response:
    """A record, shown with what changed since the `previous` one."""
    body = await read_json(request)

    def show() -> Response:
        analysis = _analysis_in(body, "record")
        before = _analysis_in(body, "previous") if body.fields.get("previous") else None
        revision = compare(before, analysis) if before else None
        return render(
            "draft.html",
            view=view_of(analysis),
            before=before,
            revision=revision,
            shortened_prompt=state.shortened(body.prompt),
        )

    return await state.run(request, show)


@router.post("/report")
async def report(request: Request, state: State) -> Response:
    """A record, as a report to keep."""
    body = await read_json(request)
    return await state.run(
        request, lambda: HTMLResponse(render_report(_analysis_in(body, "record")))
    )


def _analysis_in(body: Body, name: str) -> Analysis:
    return _analysed(from_record(body.fields.get(name)))


def _analysed(result: Analysis | Refusal) -> Analysis:
    if isinstance(result, Refusal):
        raise InputError(result.error)
    return result
