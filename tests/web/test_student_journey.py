import io

import docx
import pytest
from playwright.sync_api import expect

from tests.browser import browser, page, serious_violations  # noqa: F401
from tests.web.journeys import button, drop, scrolls_sideways
from tests.web.scripted import AWKWARD, FIRST_DRAFT, SECOND_DRAFT


@pytest.fixture
def student(page, address):  # noqa: F811
    """The page, which may neither break its own policy nor ask another host for anything."""
    seen = []
    page.on("request", lambda request: seen.append(request.url))
    page.on("console", lambda line: "Security Policy" in line.text and seen.append(line.text))
    page.goto(address)
    yield page
    assert [entry for entry in seen if not entry.startswith(address)] == []


def box(student):
    return student.get_by_label("Your essay")


def analyse(student, text):
    box(student).fill(text)
    button(student, "Analyse").click()
    expect(student.locator("#results")).to_be_focused()


def test_the_example_is_analysed_by_the_real_model_and_explains_a_verdict(
    student, analyzer, example
):
    assert serious_violations(student) == []
    button(student, "Try an example").click()
    analysis = analyzer.analyze(example)
    expect(student.locator(".essay mark")).to_have_text(
        list(map(analysis.quote, analysis.components))
    )
    expect(student.locator(".map .box")).to_have_count(len(analysis.components))
    expect(box(student)).to_have_value(example)

    why = button(student, "Why?").first
    why.click()
    dialog = student.get_by_role("dialog")
    expect(dialog).to_contain_text(f"{round(100 * analysis.arguments[0].sufficiency)}%")
    expect(dialog.locator("tbody tr")).to_have_count(5)
    assert serious_violations(student) == []
    student.keyboard.press("Escape")
    expect(why).to_be_focused()


def test_a_revision_by_keyboard_shows_what_changed_and_survives_a_reload(student):
    box(student).fill(FIRST_DRAFT.essay.text)
    student.keyboard.press("Control+Enter")
    expect(student.locator("#results")).to_be_focused()
    expect(student.locator(".note > p")).to_have_text([f.message for f in FIRST_DRAFT.feedback])
    expect(student.locator(".changes")).to_have_count(0)

    student.keyboard.press("Tab")
    student.keyboard.press("Tab")
    student.keyboard.press("Enter")
    expect(box(student)).to_be_focused()
    expect(student.locator("#pinned")).to_have_text(FIRST_DRAFT.feedback[0].message)
    student.keyboard.type(" too")
    expect(box(student)).to_have_value(FIRST_DRAFT.essay.text.replace("weight", "weight too"))
    expect(student.locator("#stale")).to_be_visible()

    def expect_changes():
        expect(student.locator("[data-change=mended]")).to_contain_text("Bikes are good")
        expect(student.locator("[data-change=new]")).to_contain_text("parking will be harder")
        expect(student.locator("[data-change=open]")).to_contain_text("make everyone fit")
        expect(student.locator("#stale")).to_be_hidden()

    analyse(student, SECOND_DRAFT.essay.text)
    expect_changes()
    analyse(student, SECOND_DRAFT.essay.text)
    student.reload()
    expect_changes()
    assert serious_violations(student) == []

    student.emulate_media(color_scheme="dark")
    student.set_viewport_size({"width": 320, "height": 640})
    assert not scrolls_sideways(student)
    assert serious_violations(student) == []


def test_highlights_stay_on_their_words_after_emoji_and_markup_stays_text(student):
    analyse(student, AWKWARD.essay.text)
    marked = student.locator(".essay mark").all_text_contents()
    assert marked == list(map(AWKWARD.quote, AWKWARD.components))
    assert student.locator("#results :is(img, b, script)").count() == 0

    for position, item in enumerate(AWKWARD.feedback[:2]):
        student.locator(".note").nth(position).hover()
        assert "".join(student.locator(".noted.lit").all_text_contents()) == AWKWARD.quote(item)
        button(student, "Edit this").nth(position).click()
        selected = box(student).evaluate("b => b.value.slice(b.selectionStart, b.selectionEnd)")
        assert selected == AWKWARD.quote(item)
    assert student.title() == "My essay · Arguscope"


def test_neither_a_failure_nor_a_reload_loses_the_draft(student):
    button(student, "Analyse").click()
    expect(student.get_by_role("alert")).to_contain_text("no essay yet")

    box(student).fill("Half a thought 😀")
    student.route("**/api/analyze", lambda route: route.abort())
    button(student, "Analyse").click()
    expect(student.get_by_role("alert")).to_contain_text("not answering")
    student.unroute("**/api/analyze")

    drop(student, "photo.png", b"\x89PNG\r\n\x1a\n" + bytes(99))
    expect(student.get_by_role("alert")).to_contain_text("image")
    student.reload()
    expect(box(student)).to_have_value("Half a thought 😀")


def test_a_dropped_file_takes_the_drafts_place_until_the_draft_is_called_back(student):
    document, content = docx.Document(), io.BytesIO()
    for paragraph in FIRST_DRAFT.essay.text.split("\n\n"):
        document.add_paragraph(paragraph)
    document.save(content)

    box(student).fill("My other essay.")
    drop(student, "lanes.docx", content.getvalue())
    expect(student.locator(".note")).to_have_count(len(FIRST_DRAFT.feedback))
    expect(box(student)).to_have_value(FIRST_DRAFT.essay.text)
    button(student, "Try an example").click()
    expect(student.locator(".essay")).to_contain_text("secondary schools")
    student.reload()
    button(student, "Bring back").click()
    expect(box(student)).to_have_value("My other essay.")
