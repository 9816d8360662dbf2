"""What the teacher's page asks for. A reply may give a `message`, and an address to `go` to."""

import asyncio
from typing import Annotated, Literal

from fastapi import APIRouter, Body, Depends, Path, Request
from pydantic import BaseModel, BeforeValidator, Field

from arguscope.classroom.intake import Added
from arguscope.classroom.marks import Mark, MarkKind
from arguscope.report.wording import listed
from arguscope.text import encodable
from arguscope.web import bodies
from arguscope.web.launch_token import require_token
from arguscope.web.state import State

MAX_UPLOAD_MB = 200
MAX_INTEGER = 2**63 - 1  # SQLite's.

Id = Annotated[int, Path(ge=0, le=MAX_INTEGER)]
Number = Annotated[int, Field(ge=0, le=MAX_INTEGER)]
Text = Annotated[str, BeforeValidator(lambda text: encodable(str(text)))]
Reply = dict[str, str]

# These run on other threads than `ServerState.run`, so that no student's essay waits for them.
router = APIRouter(prefix="/page/classes", dependencies=[Depends(require_token)])


class Settings(BaseModel):
    name: Text
    prompt: Text = ""
    conclusions: bool = False


class Columns(BaseModel):
    text_column: Text = ""
    name_column: Text = ""


class Marking(BaseModel):
    """A mark to make or, with `undo`, to take back."""

    kind: MarkKind
    start: Number = 0
    end: Number = 0
    value: Text = ""
    undo: bool = False


class Comment(BaseModel):
    start: Number
    end: Number
    text: Text
    replacing: Text = ""


@router.post("")
async def create_class(request: Request, state: State) -> Reply:
    body = await _read_upload(request)

    def create() -> int:
        name, conclusions = (body.text("name") or "").strip(), state.options_of(body).conclusions
        return state.classroom.create(body.uploads, name, body.prompt, bool(conclusions))

    return {"go": f"/class/{await asyncio.to_thread(create)}"}


@router.post("/{class_id}/uploads")
async def add_work(
    class_id: Id, request: Request, state: State, pupil: Number | None = None
) -> Reply:
    body = await _read_upload(request)
    added = await asyncio.to_thread(state.classroom.add, class_id, body.uploads, pupil)
    address = f"/class/{class_id}/pupils/{pupil}" if added.is_for_one else f"/class/{class_id}"
    return {"go": address, "message": _account_of(added)}


@router.get("/{class_id}/waiting")
def waiting(class_id: Id, state: State) -> dict[str, int]:
    return {"waiting": state.classroom.waiting(class_id)}


@router.post("/{class_id}/settings")
def change_settings(class_id: Id, settings: Settings, state: State) -> Reply:
    if settings.conclusions:
        state.require_conclusions()
    with state.classroom.editing(class_id) as edits:
        edits.rename_class(settings.name)
        edits.set_assignment(bodies.checked_prompt(settings.prompt), settings.conclusions)
    return {"message": "Saved."}


@router.post("/{class_id}/analyse")
def analyse_again(class_id: Id, state: State) -> Reply:
    with state.classroom.editing(class_id) as edits:
        edits.analyse_again()
    return {"go": f"/class/{class_id}", "message": "Your marking is kept."}


@router.post("/{class_id}/delete")
def delete_class(class_id: Id, state: State) -> Reply:
    state.classroom.delete(class_id)
    return {"go": "/class", "message": "The class is deleted."}


@router.post("/{class_id}/tables/{table_id}/columns")
def choose_columns(class_id: Id, table_id: Id, columns: Columns, state: State) -> Reply:
    chosen = columns.text_column or None, columns.name_column or None
    state.classroom.choose_columns(class_id, table_id, *chosen)
    return {"go": f"/class/{class_id}", "message": "The table is read from these columns."}


@router.post("/{class_id}/tables/{table_id}/remove")
def remove_table(class_id: Id, table_id: Id, state: State) -> Reply:
    with state.classroom.editing(class_id) as edits:
        edits.remove_table(table_id)
    return {"message": "The table is removed."}


@router.post("/{class_id}/pupils/{pupil_id}/name")
def rename_pupil(
    class_id: Id, pupil_id: Id, name: Annotated[Text, Body(embed=True)], state: State
) -> Reply:
    with state.classroom.editing(class_id) as edits:
        edits.rename_pupil(pupil_id, name)
    return {"message": "Renamed."}


@router.post("/{class_id}/pupils/{pupil_id}/merge")
def merge_pupils(
    class_id: Id, pupil_id: Id, into: Annotated[Number, Body(embed=True)], state: State
) -> Reply:
    with state.classroom.editing(class_id) as edits:
        edits.merge_pupils(pupil_id, into)
    return {"go": f"/class/{class_id}/pupils/{into}?tab=files", "message": "The two rows are one."}


@router.post("/{class_id}/pupils/{pupil_id}/remove")
def remove_pupil(class_id: Id, pupil_id: Id, state: State) -> Reply:
    with state.classroom.editing(class_id) as edits:
        edits.remove_pupil(pupil_id)
    return {"go": f"/class/{class_id}", "message": "The pupil is removed."}


@router.post("/{class_id}/files/{file_id}/mark")
def mark(class_id: Id, file_id: Id, marking: Marking, state: State) -> Reply:
    mark = Mark(marking.kind, marking.start, marking.end, marking.value)
    with state.classroom.editing(class_id) as edits:
        (edits.unmark if marking.undo else edits.mark)(file_id, mark)
    return {}


@router.post("/{class_id}/files/{file_id}/comment")
def comment(class_id: Id, file_id: Id, given: Comment, state: State) -> Reply:
    with state.classroom.editing(class_id) as edits:
        return {"text": edits.comment(file_id, given.start, given.end, given.text, given.replacing)}


@router.post("/{class_id}/files/{file_id}/read")
def set_read(
    class_id: Id, file_id: Id, checked: Annotated[bool, Body(embed=True)], state: State
) -> Reply:
    with state.classroom.editing(class_id) as edits:
        edits.set_read(file_id, checked)
    return {}


@router.post("/{class_id}/files/{file_id}/attach")
def attach_file(
    class_id: Id, file_id: Id, beside: Annotated[Number, Body(embed=True)], state: State
) -> Reply:
    with state.classroom.editing(class_id) as edits:
        edits.attach_file(file_id, beside)
    return {"message": "It is now an attachment."}


@router.post("/{class_id}/files/{file_id}/{action}")
def move_file(
    class_id: Id,
    file_id: Id,
    action: Literal["choose", "latest", "separate", "remove"],
    state: State,
) -> Reply:
    with state.classroom.editing(class_id) as edits:
        match action:
            case "choose":
                edits.choose_file(file_id)
                return {"message": "This file is now the essay."}
            case "latest":
                edits.make_latest(file_id)
                return {"message": "This file is now the latest draft."}
            case "separate":
                address = f"/class/{class_id}/pupils/{edits.separate_file(file_id)}?tab=files"
                return {"go": address, "message": "It has a row of its own."}
            case "remove":
                edits.remove_file(file_id)
                return {"message": "The file is removed."}


async def _read_upload(request: Request) -> bodies.Body:
    return await bodies.read_body(request, MAX_UPLOAD_MB, "Add the class in several parts.")


def _account_of(added: Added) -> str:
    counts = {
        "new pupil": added.pupils,
        "later draft": added.drafts,
        "attachment": added.attachments,
    }
    parts = [f"{n} {noun}{'s' * (n != 1)}" for noun, n in counts.items() if n]
    message = f"Added {listed(parts)}." if parts else "No essay was added."
    if added.unchanged:
        message += f" {added.unchanged} {'was' if added.unchanged == 1 else 'were'} already here."
    return message
