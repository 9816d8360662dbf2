"""`POST /api/analyze`: one essay in, the command's record out."""

import json
from importlib.resources import files
from itertools import islice
from typing import Any

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from arguscope.batch import analyze_submission
from arguscope.document import Analysis, Refusal
from arguscope.errors import InputError
from arguscope.readers.class_sets import submissions_in_uploads
from arguscope.readers.documents import read_text
from arguscope.readers.limits import DEFAULT_LIMITS
from arguscope.web.bodies import Body, read_body
from arguscope.web.replies import JSON, record_reply
from arguscope.web.state import ServerState, State

# The command warns on standard error. Here a header does, so that the record stays the same.
WARNING_HEADER = "Arguscope-Warning"

_SCHEMAS = "#/components/schemas/"
_RECORD = {"content": {JSON: {"schema": {"$ref": f"{_SCHEMAS}Record"}}}}
_WARNING = {"description": "The model read only the prompt's start.", "schema": {"type": "string"}}

router = APIRouter()


class _Options(BaseModel):
    prompt: str | None = Field(None, description="The assignment, if the essay does not state it.")
    conclusions: bool = Field(False, description="Add machine-written conclusions.")


class Text(_Options):
    text: str = Field(description="The essay.")


class File(_Options):
    file: bytes = Field(description="The essay, as a document.")


def record_schemas() -> dict[str, Any]:
    """The record's own schema, as components of an OpenAPI description."""
    source = files("arguscope.formats").joinpath("record.schema.json").read_text("utf-8")
    record = json.loads(source.replace("#/$defs/", _SCHEMAS))
    del record["$schema"]
    return {**record.pop("$defs"), "Record": record}


# The route reads its own body: FastAPI takes JSON or a form, and spools an upload to disk.
@router.post(
    "/api/analyze",
    operation_id="analyze",
    summary="Analyse one essay",
    responses={
        200: {"description": "The analysis.", "headers": {WARNING_HEADER: _WARNING}, **_RECORD},
        400: {"description": "The body is neither a JSON object nor a form.", **_RECORD},
        403: {"description": "The Host or Origin is not this server.", **_RECORD},
        413: {"description": "The body is too large.", **_RECORD},
        422: {"description": "The essay is missing or cannot be read.", **_RECORD},
    },
    openapi_extra={
        "requestBody": {
            "required": True,
            "content": {
                JSON: {"schema": Text.model_json_schema()},
                "multipart/form-data": {"schema": File.model_json_schema()},
            },
        }
    },
)
async def analyze(request: Request, state: State) -> Response:
    """Returns the record that `arguscope analyze --format json` writes."""
    remedy = f"Send one essay of at most {DEFAULT_LIMITS.words:,} words, without large pictures."
    body = await read_body(request, DEFAULT_LIMITS.document_mb, remedy)
    return await state.run(request, lambda: _reply_to(body, state))


def _reply_to(body: Body, state: ServerState) -> Response:
    reply = record_reply(result_of(body, state))
    if shortened := state.shortened(body.prompt):
        reply.headers[WARNING_HEADER] = (
            f"The model takes only the first {len(shortened)} characters of the prompt. "
            "Shorten it to the question itself."
        )
    return reply


def result_of(body: Body, state: ServerState) -> Analysis | Refusal:
    """The analysis of the one essay, typed or uploaded, that a request holds."""
    text, options = body.text("text"), state.options_of(body)
    if text is not None and not body.uploads:
        essay = read_text(text)
        return state.analyzer.analyze_essay(
            essay, prompt=options.prompt, conclusions=options.conclusions
        )
    # A form sends its empty text box along with the file.
    if text or len(body.uploads) != 1:
        raise InputError('The request must hold one essay. Send {"text": "..."}, or one file.')
    # Opened as the command opens a file, so that a class's table is never read as one essay.
    found = list(islice(submissions_in_uploads(body.uploads), 2))
    if len(found) != 1:
        name, _ = body.uploads[0]
        return Refusal(
            name,
            "This is a class set, not one essay. "
            "Open it under “A class” on the page, or send its essays one by one.",
        )
    return analyze_submission(state.analyzer, found[0], options)
