"""The OpenAPI description of the one public route, built around the record's own schema."""

import json
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from typing import Any

from fastapi import APIRouter

from arguscope.web.api import WARNING_HEADER
from arguscope.web.replies import JSON

router = APIRouter()

_SCHEMAS = "#/components/schemas/"
_PROMPT = {"type": "string", "description": "The assignment, if the title does not state it."}
_CONCLUSIONS = {
    "type": "boolean",
    "description": "Add machine-written conclusions. `serve --conclusions` sets them up.",
}
_TEXT = {
    "type": "object",
    "required": ["text"],
    "properties": {
        "text": {"type": "string", "description": "The essay."},
        "prompt": _PROMPT,
        "conclusions": _CONCLUSIONS,
    },
}
_UPLOAD = {
    "type": "object",
    "required": ["file"],
    "properties": {
        "file": {"type": "string", "contentMediaType": "application/octet-stream"},
        "prompt": _PROMPT,
        "conclusions": _CONCLUSIONS,
    },
}
_WARNING = {
    "description": "Present if the model read only the beginning of the prompt.",
    "schema": {"type": "string"},
}
_REPLIES = {
    "200": "The analysis.",
    "400": "The body is neither a JSON object nor a form.",
    "403": "The Host or Origin is not this server.",
    "413": "The body is too large.",
    "422": "The essay is missing or cannot be read; `error` gives the cause and the remedy.",
}


@router.get("/openapi.json")
def openapi() -> dict[str, Any]:
    record = {JSON: {"schema": {"$ref": f"{_SCHEMAS}Record"}}}
    responses: dict[str, dict[str, Any]] = {
        status: {"description": meaning, "content": record} for status, meaning in _REPLIES.items()
    }
    responses["200"]["headers"] = {WARNING_HEADER: _WARNING}
    operation = {
        "operationId": "analyze",
        "summary": "Analyse one essay",
        "description": "Returns the record that `arguscope analyze --format json` writes.",
        "requestBody": {
            "required": True,
            "content": {JSON: {"schema": _TEXT}, "multipart/form-data": {"schema": _UPLOAD}},
        },
        "responses": responses,
    }
    return {
        "openapi": "3.1.0",
        "info": {"title": "Arguscope", "version": version("arguscope")},
        "paths": {"/api/analyze": {"post": operation}},
        "components": {"schemas": _record_schemas()},
    }


@cache
def _record_schemas() -> dict[str, Any]:
    source = files("arguscope.formats").joinpath("record.schema.json").read_text("utf-8")
    record = json.loads(source.replace("#/$defs/", _SCHEMAS))
    del record["$schema"]
    parts = record.pop("$defs")
    return {"Record": record, **parts}
