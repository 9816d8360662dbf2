import json
import os
import struct
import tracemalloc
import zipfile
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arguscope.document import Refusal
from arguscope.errors import InputError
from arguscope.readers.class_sets import Submission, submissions_in
from arguscope.readers.class_sets.file_names import member_path
from arguscope.readers.limits import Limits
from tests.readers.class_sets.sets import (
    CLASS,
    ROWS,
    as_csv,
    as_jsonl,
    as_xlsx,
    as_zip,
    read,
    refusal,
    setting_named,
    submissions_in_upload,
)

DOWNLOAD = {
    "leesam_LATE_101_9001_My Essay-1.txt": b"one",
    "leesam_102_9002_essay.txt": b"two",
    "oseiama_103_text.html": b"three",
    "Zoë Đỗ_7_assignsubmission_file_/essay.txt": b"four",
    "Bo van Dam_8_assignsubmission_onlinetext_onlinetext.html": b"five",
    "essay_2025_10_final.txt": b"six",
}
AUTHORS = ["leesam (101)", "leesam (102)", "oseiama", "Zoë Đỗ", "Bo van Dam", None]
JUNK = ["__MACOSX/._a.txt", ".DS_Store", "Thumbs.db", "~$ssay.docx", "a.ann", "annotation.conf"]


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def test_a_download_gives_its_students_in_order_without_junk():
    data = as_zip(DOWNLOAD | dict.fromkeys(JUNK, b"junk"))
    assert read("a.zip", data) == list(zip(AUTHORS, DOWNLOAD.values(), strict=True))


def test_an_unpacked_download_gives_the_same_students_by_name(tmp_path):
    write(tmp_path, DOWNLOAD | dict.fromkeys(JUNK, b"junk"))
    assert [(str(item.source), item.author) for item in submissions_in([tmp_path])] == [
        (str(tmp_path / name), author)
        for name, author in sorted(zip(DOWNLOAD, AUTHORS, strict=True))
    ]


@pytest.mark.skipif(os.name == "nt", reason="needs pipes and links")
def test_odd_entries_of_a_folder_neither_hang_nor_stop_it(tmp_path):
    write(tmp_path, {"b/z.txt": b"essay", "b/out.json": b"{}", "t.csv": as_csv(ROWS)})
    os.mkfifo(tmp_path / "a-pipe")
    (tmp_path / "b/up").symlink_to(tmp_path)
    (tmp_path / "c").symlink_to("nowhere")
    items = submissions_in([tmp_path], skip=tmp_path / "b/out.json")
    assert [type(item) for item in items] == [Refusal, Submission, Refusal, *[Submission] * 3]


def test_a_missing_file_and_an_empty_folder_are_refused(tmp_path):
    missing, empty = submissions_in([tmp_path / "a.txt", tmp_path])
    assert "does not exist" in missing.error
    assert "folder is empty" in empty.error


def test_a_wildcard_over_a_brat_folder_gives_the_texts(tmp_path):
    write(tmp_path, {"a.txt": b"essay", "a.ann": b"", "annotation.conf": b""})
    assert [item.path.name for item in submissions_in(tmp_path.iterdir())] == ["a.txt"]


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_names_in_old_encodings_are_read(encoding):
    raw = "Zoë Müller-Père".encode(encoding)
    stand_in = "X" * len(raw)
    data = as_zip({f"{stand_in}_7_assignsubmission_file_\\a.txt": b"essay"})
    assert read("a.zip", data.replace(stand_in.encode(), raw)) == [("Zoë Müller-Père", b"essay")]


def test_the_unicode_copy_of_a_name_wins():
    member = zipfile.ZipInfo("??.txt")
    body = b"\x01" + struct.pack("<L", zlib.crc32(b"??.txt")) + "Đỗ.txt".encode()
    member.extra = struct.pack("<HH", 0x7075, len(body)) + body
    assert member_path(member) == "Đỗ.txt"


@pytest.mark.parametrize("name", ["a.docx", "a.txt", "a.zip", "a.csv"])
@pytest.mark.parametrize("part", ["word/document.xml", "content.xml"])
def test_a_zipped_document_is_one_submission_whatever_its_name(name, part):
    data = as_zip({part: b"", "other.xml": b""})
    assert read(name, data) == [(None, data)]


def test_a_zipped_table_is_read_but_a_zipped_zip_stays_shut():
    inner = as_zip(DOWNLOAD)
    data = as_zip({"a.csv": as_csv(ROWS), "b.xlsx": as_xlsx(ROWS), "c.zip": inner})
    assert read("a.zip", data) == [*CLASS, *CLASS, (None, inner)]


def test_names_that_climb_out_are_only_names(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    data = as_zip({"../a.txt": b"one", "/b.txt": b"two"})
    assert read("a.zip", data) == [(None, b"one"), (None, b"two")]
    assert not [*tmp_path.iterdir(), *tmp_path.parent.glob("a.txt")]


def test_a_damaged_member_costs_only_that_member():
    data = as_zip({"a.txt": b"first", "b.txt": b"second"}, zipfile.ZIP_STORED)
    (_, bad), good = read("a.zip", data.replace(b"first", b"fir5t"))
    assert "damaged" in bad
    assert good == (None, b"second")


@pytest.mark.parametrize(
    ("limits", "setting"),
    [
        (Limits(zip_members=2), "max_zip_members"),
        (Limits(zip_mb=0.002), "max_zip_mb"),
    ],
)
def test_limits_name_their_setting(limits, setting):
    assert setting == setting_named(
        "a.zip", as_zip(dict.fromkeys("abc", b"x" * 1000)), limits=limits
    )
    assert setting == setting_named("a.xlsx", as_xlsx(ROWS), limits=limits)


def test_a_huge_directory_is_refused_unread_whatever_count_it_declares():
    size = 2_000_000
    end = struct.pack("<4s4H2LH", b"PK\5\6", 0, 0, 1, 1, size, 4, 0)
    data = b"PK\3\4" + bytes(size) + end
    assert "more than 10 files" in refusal("a.zip", data, limits=Limits(zip_members=10))


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2])
def test_a_member_that_understates_its_size_is_not_unpacked(method):
    size = 20_000_000
    data = as_zip({"a.txt": bytes(size)}, method)
    data = data.replace(struct.pack("<L", size), struct.pack("<L", 100))
    tracemalloc.start()
    refusal("a.zip", data, limits=Limits(document_mb=1))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < size / 4


SOUND = {
    "a.zip": as_zip(DOWNLOAD | {"t.csv": as_csv(ROWS)}),
    "a.xlsx": as_xlsx(ROWS),
    "a.csv": as_csv(ROWS),
    "a.tsv": as_csv(ROWS, "utf-16", delimiter="\t"),
    "a.jsonl": as_jsonl(ROWS),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", SOUND)
@settings(max_examples=100)
@given(random=st.randoms(use_true_random=True))
def test_damaged_copies_give_submissions_or_refusals(name, random):
    data = bytearray(SOUND[name])
    for _ in range(random.randint(1, 4)):
        at, size = random.randrange(len(data)), random.choice([1, 1, 1, 4, 40])
        data[at : at + size] = random.randbytes(random.choice([size, size, 0]))
    items = list(submissions_in_upload(name, bytes(data)))
    assert items
    assert all("\n" not in item.error for item in items if isinstance(item, Refusal))


@pytest.mark.slow
@pytest.mark.parametrize(
    "name",
    ["canvas.zip", "moodle.zip", "form-responses.csv", "semicolon-cp1252.csv", "responses.xlsx"],
)
def test_sample_downloads_give_each_student_their_own_essay(shared, name):
    expected = json.loads((shared / "forms/class/expected.json").read_bytes())[name]["entries"]
    _, *paragraphs = (shared / "forms/essay/clean.txt").read_text("utf-8").strip().split("\n\n")
    items = submissions_in([shared / "forms/class" / name])
    for item, entry in zip(items, expected, strict=True):
        assert item.author.startswith(entry["label"])
        if entry["readable"]:
            essay = item.read()
            assert [essay.quote(span).split() for span in essay.paragraphs] == [
                paragraphs[number - 1].split() for number in entry["essay_paragraphs"]
            ]
        elif isinstance(item, Submission):
            with pytest.raises(InputError):
                item.read()
