from arguscope.feedback.revision import Revision, compare, is_revision
from arguscope.feedback.settings import SETTINGS
from tests.feedback.drafts import (
    ANSWERED,
    BARE,
    SOUND,
    STORY,
    UNANSWERED,
    WEAK,
    draft,
    essay_with,
    kinds,
)

OTHER_WEAK = "[C7 Cars are always late]. [P7+C7 Our bus was stuck on Monday]. {0.2}"


def test_mended_new_and_still_open():
    before, after = essay_with(WEAK, BARE), essay_with(WEAK, BARE, UNANSWERED)
    revision = compare(before, after)
    assert kinds(revision.mended) == ["no_opposing_view"]
    assert kinds(revision.new) == ["unanswered_objection"]
    assert kinds(revision.still_open) == ["insufficient", "unsupported_claim"]


def test_moved_paragraphs_stay_open_and_point_into_the_new_draft():
    after = essay_with(ANSWERED, BARE, SOUND, WEAK)
    revision = compare(essay_with(WEAK, BARE, ANSWERED), after)
    assert revision == Revision((), (), after.feedback[:2])


def test_a_reworded_and_longer_paragraph_is_the_same_paragraph():
    longer = (
        "[C2 Cycling keeps a whole town healthy]. [P2+C2 My uncle rides daily and has lost weight]."
        " [P3+C2 My neighbour took up riding in spring and says that she sleeps far better]. {0.2}"
    )
    revision = compare(essay_with(WEAK, ANSWERED), essay_with(longer, ANSWERED))
    assert (revision.mended, revision.new) == ((), ())


def test_the_same_kind_of_fault_in_another_paragraph_is_new():
    before, after = essay_with(WEAK, ANSWERED), essay_with(OTHER_WEAK, ANSWERED)
    assert compare(before, after) == Revision(before.feedback[:1], after.feedback[:1], ())


def test_of_two_claims_in_a_paragraph_the_one_that_got_a_reason_is_mended():
    both = f"{BARE} [C7 Riding is quiet]."
    before = essay_with(both, ANSWERED)
    revision = compare(before, essay_with(f"{both} [P3+C3 Riders stop more often].", ANSWERED))
    assert [before.quote(item)[:5] for item in revision.mended] == ["Bikes"]


def test_an_item_that_only_dropped_off_the_list_is_not_mended():
    SETTINGS["insufficient"] = SETTINGS["insufficient"]._replace(may_lead=False)
    revision = compare(essay_with(WEAK, BARE, UNANSWERED), essay_with(WEAK, ANSWERED))
    assert kinds(revision.mended) == ["unsupported_claim", "unanswered_objection"]


def test_another_essay_is_not_a_revision():
    assert is_revision(essay_with(WEAK), essay_with(SOUND, ANSWERED, STORY))
    assert not is_revision(essay_with(WEAK), draft(STORY, OTHER_WEAK))
