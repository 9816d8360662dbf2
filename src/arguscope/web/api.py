"""`POST /api/analyze`: one essay in, the command's record out."""

from fastapi import APIRouter, Request, Response

from arguscope.document import Analysis, Refusal
from arguscope.errors import ArguscopeError, InputError
from arguscope.readers.documents import read_document, read_text
from arguscope.web.bodies import Body, read_body
from arguscope.web.replies import record_reply
from arguscope.web.workshop import Shared, Workshop

router = APIRouter()


@router.post("/api/analyze")
async def analyze(request: Request, workshop: Shared) -> Response:
    remedy = f"Send one essay of at most {workshop.limits.words:,} words, without large pictures."
    body = await read_body(request, workshop.limits.document_mb, remedy)
    return await workshop.run(lambda: record_reply(_result_of(body, workshop)))


def _result_of(body: Body, workshop: Workshop) -> Analysis | Refusal:
    text = body.text("text")
    if len(body.uploads) + (text is not None) != 1:
        raise InputError('The request must hold one essay. Send {"text": "..."}, or one file.')
    source = body.uploads[0].name if body.uploads else None
    try:
        if text is None:
            essay = read_document(body.uploads[0].data, source, limits=workshop.limits)
        else:
            essay = read_text(text, limits=workshop.limits)
        return workshop.analyzer.analyze_essay(essay, prompt=body.prompt)
    except ArguscopeError as error:
        return Refusal(source, str(error))
