import tempfile

import openpyxl
import pytest

from arguscope.classroom import uploads
from arguscope.classroom.intake import Added
from arguscope.classroom.uploads import read_uploads
from arguscope.errors import InputError
from tests.classroom.teaching import as_csv
from tests.web.scripted import FIRST_DRAFT, SECOND_DRAFT
from tests.web.serving import zipped

FIRST, SECOND = FIRST_DRAFT.essay.text, SECOND_DRAFT.essay.text
OTHER = (
    "Schools should serve breakfast, because hungry children cannot follow a lesson. "
    "Our canteen tried it last winter, and lateness fell by a third within two months."
)
THIRD = (
    "Libraries ought to open on Sundays, since many families have no quiet room at home. "
    "When ours did so during the exams, every desk was taken by ten in the morning."
)


def moodle(name, number, file="essay.txt"):
    return f"{name}_{number}_assignsubmission_file/{file}"


def test_a_second_download_adds_only_late_work_and_new_drafts(teacher):
    first = {moodle("Ada Lund", 1): FIRST, moodle("Bo Reed", 2): OTHER}
    teacher.upload({"9b.zip": zipped(first)})
    again = {**first, moodle("Ada Lund", 1): SECOND, moodle("Cy Moss", 3): THIRD}
    assert teacher.upload({"9b (1).zip": zipped(again)}) == Added(1, 1, 0, 1)
    assert [(name, len(files)) for name, files in teacher.drafts] == [
        ("Ada Lund", 2),
        ("Bo Reed", 1),
        ("Cy Moss", 1),
    ]
    assert teacher.entry("Ada Lund").before.result.essay.text == FIRST
    assert teacher.saved.name == "9b"


@pytest.mark.parametrize(
    ("first", "later", "text"),
    [
        ("Ada Lund.txt", "ada_lund draft 2.txt", OTHER),
        ("Ada Lund.txt", "Lund, Ada (1).txt", OTHER),
        ("Zoë Lund FINAL.txt", "lundzoe_1234_5678_x.txt", OTHER),
        ("week1/Ada Lund/essay.txt", "week2/Ada Lund/essay.txt", OTHER),
        ("ada.txt", "ada2.txt", SECOND),
        ("Ada Lund.txt", "Untitled document.txt", SECOND),
    ],
)
def test_a_later_draft_finds_its_pupil(teacher, first, later, text):
    teacher.upload({first: FIRST, "Bo Reed.txt": THIRD})
    assert teacher.upload({later: text}) == Added(drafts=1)
    assert len(teacher.pupil("Bo Reed").drafts) == 1


@pytest.mark.parametrize(
    ("first", "later", "text"),
    [
        ("essay.txt", "essay.txt", OTHER),
        ("Period 3/essay.txt", "Period 3/My essay.txt", OTHER),
        ("Bike lanes.txt", "Bike lanes.txt", OTHER),
        ("Ada Lund.txt", "Bo Reed.txt", FIRST),
        ("essay1.txt", "essay12.txt", SECOND),
    ],
)
def test_another_pupils_work_is_not_taken_for_a_draft(teacher, first, later, text):
    teacher.upload({first: FIRST})
    assert teacher.upload({later: text}) == Added(pupils=1)


def test_a_file_that_is_named_after_its_topic_goes_by_its_name_block(teacher):
    block = "Ada Lund\nMs Reed\nEnglish 9\n3 March 2026\n\n"
    teacher.upload({"Essays/Bike lanes final2.txt": block + FIRST})
    teacher.upload({"Ada Lund.txt": OTHER})
    assert teacher.drafts == [("Ada Lund", ["Bike lanes final2.txt", "Ada Lund.txt"])]


def test_namesakes_stay_apart_as_the_class_grows(teacher):
    teacher.upload({"a.zip": zipped({moodle("Ada Lund", 1): FIRST})})
    both = {moodle("Ada Lund", 2): OTHER, moodle("Ada Lund", 1): SECOND}
    assert teacher.upload({"b.zip": zipped(both)}) == Added(1, 1)
    teacher.upload({"c.zip": zipped({moodle("Ada Lund", 2): f"{OTHER} It is cheap too."})})
    openings = [[d.essay.result.essay.text[:4] for d in p.drafts] for p in teacher.saved.pupils]
    assert openings == [["Bike", "Bike"], ["Scho", "Scho"]]


def test_a_forms_second_response_is_a_second_draft(teacher):
    rows = [["2026-03-02 09:00", "Ada Lund", SECOND], ["2026-03-01 09:00", "Ada Lund", FIRST]]
    teacher.upload({"form.csv": as_csv(["Timestamp", "Name", "Essay"], *rows)})
    assert teacher.drafts == [("Ada Lund", ["form.csv#2", "form.csv#1"])]


def test_a_file_in_place_of_an_unreadable_one_is_the_same_draft(teacher):
    teacher.upload({"Ada Lund.txt": "", "Bo Reed.txt": OTHER})
    teacher.upload({"scan0001.txt": FIRST}, pupil_id=teacher.pupil("Ada Lund").id)
    assert teacher.drafts[0] == ("Ada Lund", ["scan0001.txt"])


def test_the_teacher_picks_the_right_file_and_a_new_download_respects_that(teacher):
    files = {moodle("Ada Lund", 1): FIRST, moodle("Ada Lund", 1, "other.txt"): OTHER}
    teacher.upload({"a.zip": zipped(files)})
    (attachment,) = teacher.pupil("Ada Lund").drafts[0].attachments
    with teacher.editing() as edits:
        edits.choose_file(attachment.id)
    assert teacher.upload({"a.zip": zipped(files)}) == Added(unchanged=1)
    assert teacher.drafts == [("Ada Lund", ["other.txt"])]
    assert teacher.entry("Ada Lund").result.model is not None
    with teacher.editing() as edits:
        edits.remove_file(attachment.id)
    assert teacher.drafts == [("Ada Lund", ["essay.txt"])]


def test_rows_are_renamed_merged_parted_and_removed(teacher):
    teacher.upload({"al2011.txt": FIRST, "Bo Reed.txt": THIRD})
    teacher.upload({"Ada Lund.txt": OTHER})
    ids = {pupil.name: pupil.id for pupil in teacher.saved.pupils}
    with teacher.editing() as edits:
        edits.merge_pupils(ids["Ada Lund"], ids["al2011"])
        edits.rename_pupil(ids["al2011"], " Adele  L ")
        edits.remove_pupil(ids["Bo Reed"])
    teacher.upload({"Ada Lund v3.txt": THIRD})
    assert teacher.drafts == [("Adele L", ["al2011.txt", "Ada Lund.txt", "Ada Lund v3.txt"])]
    first, second, third = (draft.essay.id for draft in teacher.pupil("Adele L").drafts)
    with teacher.editing() as edits:
        edits.attach_file(third, second)
        edits.make_latest(first)
    assert teacher.drafts == [("Adele L", ["Ada Lund.txt", "al2011.txt"])]
    with teacher.editing() as edits:
        edits.separate_file(third)
    assert [name for name, _ in teacher.drafts] == ["Ada Lund", "Adele L"]


def test_columns_are_changed_without_the_file_and_lose_no_marking(teacher):
    head = ["Name", "Nickname", "Autumn", "Spring"]
    teacher.upload({"form.csv": as_csv(head, ["Ada Lund", "Addy", FIRST, SECOND])})
    (table,) = teacher.saved.tables
    assert (table.problem, table.columns) == ("Several columns could hold the essay.", head)

    def choose(*columns):
        teacher.classroom.choose_columns(teacher.id, table.id, *columns)
        (pupil,) = teacher.saved.pupils
        return pupil.name, pupil.drafts[-1].essay.result.essay.text, len(pupil.drafts)

    assert choose("Autumn", None) == ("Ada Lund", FIRST, 1)
    file = teacher.essay("Ada Lund")
    with teacher.editing() as edits:
        edits.comment(file.id, 0, 0, "Good start.")
    assert choose("Spring", None) == ("Ada Lund", SECOND, 1)
    assert choose("Autumn", "Nickname") == ("Addy", FIRST, 1)
    assert teacher.entry("Addy").teacher.comments[0].text == "Good start."
    with pytest.raises(InputError, match="no column"):
        choose("Winter", None)
    late = as_csv(head, ["Ada Lund", "Addy", FIRST, SECOND], ["Bo Reed", "Bobo", OTHER, THIRD])
    assert teacher.upload({"form (1).csv": late}) == Added(pupils=1, unchanged=1)
    assert teacher.entry("Bobo").result.essay.text == OTHER


def test_too_many_essays_are_refused_not_cut(teacher, monkeypatch):
    monkeypatch.setattr(uploads, "MAX_ESSAYS", 2)
    with pytest.raises(InputError, match="Up to 2 essays"):
        teacher.upload({f"{name}.txt": FIRST for name in "abc"})
    assert teacher.classroom.classes() == []


def test_a_workbook_is_read_in_memory(tmp_path, monkeypatch):
    book = openpyxl.Workbook()
    for row in (["Name", "Essay"], ["Ada Lund", FIRST]):
        book.active.append(row)
    book.save(tmp_path / "form.xlsx")
    content = (tmp_path / "form.xlsx").read_bytes()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "no such folder"))
    with pytest.raises(FileNotFoundError):
        tempfile.mkstemp()
    files = [("form.xlsx", content), ("form.zip", zipped({"form.xlsx": content}))]
    assert [work.result.essay.text for work in read_uploads(files).work] == [FIRST] * 2
