import pytest

from arguscope.document import Refusal
from arguscope.readers.class_sets import (
    submissions_in,
    submissions_in_uploads,
)
from arguscope.readers.class_sets.times import time_order
from tests.readers.class_sets.sets import ROWS, as_csv, as_zip, submissions_in_upload
from tests.readers.made_files import PARAGRAPHS, body, text_of

ESSAY = text_of(*PARAGRAPHS).encode()
SHORTER = text_of(*PARAGRAPHS[:3]).encode()
CITED = b"Works Cited\n\nTransit Office. Annual Report. 2021."
PICTURE = b"\x89PNG\r\n"


def receipt(name, typed="There is no student submission text data for this assignment."):
    return (
        f"Name: {name}\r\nAssignment: Essay_1\r\nDate Submitted: Monday\r\nCurrent Grade: 7\r\n\r\n"
        f"Submission Field:\r\n{typed}\r\n\r\nComments:\r\nSorry that it is late.\r\n\r\n"
        "Files:\r\n\tOriginal filename: a.txt\r\n"
    ).encode()


# Each has two drafts by Bo Lund, the later one first, and one essay by Cy Moss.
DRAFTS = {
    "blackboard": {
        "Essay_1_blund_attempt_2025-05-09-08-00-00.txt": receipt("Bo Lund (blund)"),
        "Essay_1_blund_attempt_2025-05-09-08-00-00_a.txt": ESSAY,
        "Essay_1_blund_attempt_2025-05-02-08-00-00_a.txt": SHORTER,
        "Essay_1_blund_attempt_2025-05-02-08-00-00.txt": receipt("Bo Lund (blund)"),
        "Essay_1_c7_attempt_2025-05-02-09-00-00.txt": receipt(
            "Cy Moss (c7)", "<p>" + "<p>".join(PARAGRAPHS)
        ),
    },
    "brightspace": {
        "71-900 - Bo Lund - May 2, 2025 110 PM/a.txt": ESSAY,
        "71-900 - Bo Lund - May 2, 2025 950 AM/a.txt": SHORTER,
        "72-900 - Cy Moss - 3 May 2025 1105 AM - my - essay.txt": ESSAY,
        "index.html": b"<html><body><table><tr><td>Lund, Bo",
    },
    "teams": {
        "Submitted files/Bo Lund/Essay/Version 10/a.txt": ESSAY,
        "Submitted files/Bo Lund/Essay/Version 9/a.txt": SHORTER,
        "Submitted files/Cy Moss/Essay/Version 1/a.txt": ESSAY,
    },
}


def zipped(files, folder):
    return list(submissions_in_upload("a.zip", as_zip(files)))


def unpacked(files, folder):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return list(submissions_in([folder]))


def dropped(files, folder):
    return list(submissions_in_uploads(list(files.items())))


@pytest.mark.parametrize("given", [zipped, unpacked, dropped])
@pytest.mark.parametrize("site", DRAFTS)
def test_a_download_gives_each_pupils_drafts_in_order(site, given, tmp_path):
    essays = [item.read() for item in given(DRAFTS[site], tmp_path)]
    assert [(e.author, e.hand_in.draft, e.hand_in.latest, body(e)) for e in essays] == [
        ("Bo Lund", 1, False, PARAGRAPHS[:3]),
        ("Bo Lund", 2, True, PARAGRAPHS),
        ("Cy Moss", 1, True, PARAGRAPHS),
    ]
    assert not any(essay.hand_in.attachments for essay in essays)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("list.txt", CITED),
        ("photo.png", PICTURE),
        ("marks.csv", as_csv(ROWS[:2])),
        ("copy.txt", SHORTER),
        ("source article.txt", ESSAY * 3),
        ("note.txt", b"Here is my essay, and I am sorry that it is late."),
    ],
    ids=range(6),
)
@pytest.mark.parametrize("number", [1000, 3000])
def test_a_pupils_other_file_is_an_attachment(name, content, number):
    files = {f"lundbo_71_{number}_{name}": content, "lundbo_71_2000_Buses final.txt": ESSAY}
    (item,) = zipped(dict(sorted(files.items())), None)
    assert (item.content, item.hand_in.attachments, item.hand_in.warnings) == (ESSAY, (name,), ())
    assert [attachment.content for attachment in item.attachments] == [content]


def test_two_different_essays_are_one_row_with_a_warning():
    files = {
        "lundbo_71_100_a.txt": text_of(*PARAGRAPHS[:2]),
        "lundbo_71_101_b.txt": text_of(*PARAGRAPHS[2:]),
    }
    (item,) = zipped(files, None)
    assert '"b.txt" could be it too' in item.hand_in.warnings[0]


def test_a_list_that_was_sent_afterwards_is_no_draft():
    folder = "Submitted files/Bo Lund/Essay/Version"
    (item,) = zipped({f"{folder} 1/a.txt": ESSAY, f"{folder} 2/list.txt": CITED}, None)
    assert (item.content, item.hand_in.latest, item.hand_in.attachments) == (
        ESSAY,
        True,
        ("list.txt",),
    )


@pytest.mark.parametrize(
    "names",
    [
        ["one/lundbo_71_100_a.txt", "two/lundbo_71_200_a.txt"],
        ["essay_10_001_a.txt", "essay_10_002_a.txt"],
        ["buses_2025_0502_a.txt", "buses_2025_0503_b.txt"],
        ["class/Essay/Version 1/a.txt", "class/Essay/Version 1/b.txt"],
    ],
)
def test_files_that_only_look_like_one_hand_in_stay_apart(names):
    assert len(zipped(dict.fromkeys(names, ESSAY), None)) == 2


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("E_blund_attempt_2025-05-02-08-00-00.txt", receipt("Bo Lund (blund)"), "receipt"),
        (
            "lundbo_71_link.html",
            b"<html><meta http-equiv='Refresh' content='0; url=a'><p>Go",
            "link",
        ),
        ("a.url", b"[InternetShortcut]\r\nURL=https://example.org/a", "link"),
        ("a.txt", b"https://example.org/my-essay", "link"),
        ("a.html", b"<p>Here is my essay, Miss: https://docs.google.com/document/d/1</p>", "link"),
    ],
)
def test_a_stub_is_refused_as_what_it_is(name, content, cause, analyzer, tmp_path):
    (tmp_path / name).write_bytes(content)
    (result,) = analyzer.stream([tmp_path])
    assert isinstance(result, Refusal)
    assert cause in result.error


@pytest.mark.parametrize(
    "times",
    [
        [
            "2025/04/30 9:05:00 AM GMT+1",
            "2025/04/30 1:00:00 PM GMT+1",
            "2025/05/01 12:10:00 AM GMT+1",
        ],
        ["9999.5", "46095.25", "46095.5"],
        ["4/3/25 9:00", "4/3/25 10:00", "5/3/25 8:00"],
        ["12.01.2025 09:00", "01.02.2025 09:00", "02.02.2025 09:00"],
        ["1/12/2025 9:00", "2/1/2025 9:00", "2/2/2025 9:00"],
    ],
)
def test_times_are_ordered_however_they_are_written(times):
    assert time_order(times[::-1]) == [2, 1, 0]


@pytest.mark.parametrize("name", ["essay.pdf", "Buses.pages", "IMG_1.jpg"])
@pytest.mark.parametrize(
    ("other", "text"),
    [("sorry.txt", "Sorry that this is late."), ("works cited.txt", "Lee, A. Buses. 2020.")],
)
def test_an_unreadable_essay_is_not_passed_over_for_its_note(name, other, text):
    files = {f"leesam_101_5001_{name}": b"\0\1" * 99, f"leesam_101_5002_{other}": text}
    (item,) = zipped(files, None)
    assert (str(item.source).endswith(name), item.hand_in.attachments) == (True, (other,))
