"""Small class sets, built in memory."""

import csv
import io
import json
import zipfile

import openpyxl

from arguscope.document import Refusal
from arguscope.readers.class_sets import submissions_in_uploads


def essay(topic):
    return (
        f"Parks for {topic}\n\nOur town should build a park, because {topic} need room to play; "
        'the "old lot" by the café is empty, and it costs little.\n\n'
        "Some say that parks are costly, but a park pays for itself in health, trade and pride."
    )


CLASS = [("Zoë A", essay("children")), ("B, Bo", essay("dogs")), ("Cy", essay("runners"))]
ROWS = [["Name", "Essay"], *map(list, CLASS)]


def submissions_in_upload(name, data, **options):
    return submissions_in_uploads([(name, data)], **options)


def read(name, data, **options):
    """(author, content) for a submission, and (author, "refused: ...") for a refusal."""
    return [
        (item.author, f"refused: {item.error}" if isinstance(item, Refusal) else item.content)
        for item in submissions_in_upload(name, data, **options)
    ]


def refusal(name, data, **options):
    (item,) = submissions_in_upload(name, data, **options)
    assert isinstance(item, Refusal)
    return item.error


def setting_named(name, data, **options):
    (item,) = submissions_in_upload(name, data, **options)
    return item.setting


def as_csv(rows, encoding="utf-8", **dialect):
    text = io.StringIO(newline="")
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def as_jsonl(rows):
    objects = (dict(zip(rows[0], row, strict=False)) for row in rows[1:])
    return "".join(json.dumps(fields) + "\n" for fields in objects).encode()


def as_xlsx(rows, **more_sheets):
    workbook = openpyxl.Workbook()
    for name, sheet_rows in {"Sheet": rows, **more_sheets}.items():
        sheet = workbook[name] if name in workbook else workbook.create_sheet(name)
        for row in sheet_rows:
            sheet.append(row)
    saved = io.BytesIO()
    workbook.save(saved)
    return saved.getvalue()


def as_zip(members, compression=zipfile.ZIP_DEFLATED):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", compression) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, compression)
    return saved.getvalue()


def members_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
