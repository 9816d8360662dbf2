"""`POST /api/analyze`: one essay in, the command's record out."""

from itertools import islice

from fastapi import APIRouter, Request, Response

from arguscope.batch import Options, analyze_submission
from arguscope.document import Analysis, Refusal
from arguscope.errors import InputError
from arguscope.readers.class_sets import submissions_in_upload
from arguscope.readers.documents import read_text
from arguscope.web.bodies import Body, Upload, read_body
from arguscope.web.replies import record_reply
from arguscope.web.workshop import Shared, Workshop

# The command warns on standard error. Here a header does, so that the record stays the same.
WARNING_HEADER = "Arguscope-Warning"

router = APIRouter()


@router.post("/api/analyze")
async def analyze(request: Request, workshop: Shared) -> Response:
    remedy = f"Send one essay of at most {workshop.limits.words:,} words, without large pictures."
    body = await read_body(request, workshop.limits.document_mb, remedy)
    return await workshop.run(lambda: _reply_to(body, workshop))


def _reply_to(body: Body, workshop: Workshop) -> Response:
    reply = record_reply(_result_of(body, workshop))
    if shortened := workshop.shortened(body.prompt):
        reply.headers[WARNING_HEADER] = (
            f"The model takes only the first {len(shortened)} characters of the prompt. "
            "Shorten it to the question itself."
        )
    return reply


def _result_of(body: Body, workshop: Workshop) -> Analysis | Refusal:
    text, options = body.text("text"), workshop.options_of(body)
    if text is not None and not body.uploads:
        essay = read_text(text, limits=workshop.limits)
        return workshop.analyzer.analyze_essay(
            essay, prompt=options.prompt, conclusions=options.conclusions
        )
    # A form sends its empty text box along with the file.
    if not text and len(body.uploads) == 1:
        return _result_of_upload(body.uploads[0], options, workshop)
    raise InputError('The request must hold one essay. Send {"text": "..."}, or one file.')


def _result_of_upload(upload: Upload, options: Options, workshop: Workshop) -> Analysis | Refusal:
    """Opened as the command opens a file, so that a class's table is never read as one essay."""
    found = list(islice(submissions_in_upload(upload.name, upload.data, limits=workshop.limits), 2))
    if len(found) != 1:
        return Refusal(
            upload.name,
            "This is a class set, not one essay. "
            "Open it under “A class” on the page, or use `arguscope analyze`.",
        )
    return analyze_submission(workshop.analyzer, found[0], options)
