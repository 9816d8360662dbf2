from arguscope.feedback import arrange
from arguscope.feedback.settings import SETTINGS
from tests.feedback.drafts import ANSWERED, BARE, SOUND, STORY, UNANSWERED, WEAK, essay_with, kinds

EVERYTHING = (STORY, UNANSWERED, BARE, SOUND, WEAK)


def test_three_faults_come_first_then_the_strength_then_the_rest():
    analysis = essay_with(*EVERYTHING)
    arranged = arrange(analysis)
    assert kinds(arranged.first) == ["insufficient", "unsupported_claim", "unanswered_objection"]
    assert kinds(arranged.folded) == ["no_claim"]
    assert analysis.feedback == (*arranged.first, arranged.strength, *arranged.folded)


def test_the_strength_is_never_one_of_the_first():
    arranged = arrange(essay_with(WEAK, ANSWERED))
    assert (kinds(arranged.first), arranged.folded) == (["insufficient"], ())
    assert "lanes cost too much" in arranged.strength.message


def test_a_doubtful_fault_yields_to_a_sure_one_and_a_very_doubtful_one_goes():
    def order(confidence):
        return kinds(essay_with(BARE.replace("C3", f"C3@{confidence}"), UNANSWERED).feedback)

    assert order(0.99) == ["unsupported_claim", "unanswered_objection", "strength"]
    assert order(0.6) == ["unanswered_objection", "unsupported_claim", "strength"]
    assert order(0.3) == ["unanswered_objection", "strength"]


def test_one_paragraph_does_not_fill_the_first_three():
    analysis = essay_with(f"{BARE} [C7 Bikes are fun]. [C8 Bikes are quiet].", UNANSWERED)
    assert kinds(analysis.feedback[:2]) == ["unsupported_claim", "unanswered_objection"]


def test_a_kind_that_may_not_lead_is_never_in_the_first_three_entries():
    SETTINGS["insufficient"] = SETTINGS["insufficient"]._replace(may_lead=False)
    assert kinds(essay_with(*EVERYTHING).feedback)[3:] == ["strength", "insufficient"]
    assert kinds(arrange(essay_with(WEAK, BARE, UNANSWERED)).folded) == ["insufficient"]
    assert kinds(essay_with(WEAK, ANSWERED).feedback) == ["strength"]
    assert kinds(essay_with(WEAK, ANSWERED, gold=True).feedback)[0] == "insufficient"
