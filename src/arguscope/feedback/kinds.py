"""What a pupil is told about each kind of feedback.

The model may take a fault for another of its family, so each question also helps with those.
The examples share a topic that nobody sets, so that none can be copied into an essay.
"""

from dataclasses import dataclass

STRENGTH = "strength"


@dataclass(frozen=True, slots=True)
class Kind:
    """The words for one kind of fault. `{quote}` stands for the writer's sentence.

    `why` gives the reason for a verdict, so only a passage's faults have one.
    """

    heading: str
    question: str
    definition: str
    before: str
    after: str
    why: str = ""


KINDS = {
    "off_question": Kind(
        heading="The question that was set",
        question="You write {quote}, but that does not seem to be what you were asked about. "
        "Read the assignment again. What is your answer to it?",
        definition="An essay has to answer the question that was set.",
        before="(Asked if the park needs a fountain) Parks are my favourite places.",
        after="Our park does need a fountain, because people play there for hours.",
    ),
    "no_thesis": Kind(
        heading="No thesis found",
        question="Your opening says {quote}, but your reader still needs to know which side you "
        "are on. In one sentence, what do you want them to believe or do?",
        definition="A thesis is the sentence that says where you stand.",
        before="People have different views about drinking fountains.",
        after="Our town should put a drinking fountain in the park.",
    ),
    "unanswered_objection": Kind(
        heading="An objection that needs an answer",
        question="You give the other side its say with {quote}, and it seems to get the last "
        "word. Why do you still hold your view?",
        definition="An objection is a point for the other side. Left alone, it counts against you.",
        before="Some say a fountain would freeze in winter.",
        after="Some say it would freeze, but it can be turned off until spring.",
    ),
    "no_opposing_view": Kind(
        heading="No opposing view found",
        question="You argue {quote}, and your reader seems to hear only your side. What would "
        "someone who disagrees say, and how would you answer them?",
        definition="An opposing view is the best thing that the other side could say.",
        before="A fountain is plainly a good idea.",
        after="Some say a fountain costs too much, but it is cheaper than one new swing.",
    ),
    "unsupported_claim": Kind(
        heading="A point that needs a reason",
        question="You say {quote}. A reader who doubts it needs more to go on. How do you know? "
        "What fact or example would show it?",
        definition="A point needs a reason or some evidence to hold it up.",
        before="A fountain would cut litter.",
        after="A fountain would cut litter, because people would refill bottles, not drop them.",
        why="The point in {quote} is given too little to hold it up.",
    ),
    "repeats": Kind(
        heading="The same point again",
        question="You write {quote}, which adds little to your point so far. What new fact, "
        "example or reason would win over a reader who is not sure yet?",
        definition="Saying a point again in other words does not make it stronger.",
        before="A fountain would be useful. It would be a helpful thing to have.",
        after="A fountain would be useful. The nearest tap is a mile from the pitch.",
        why="With {quote}, the passage says its point again and adds little that is new.",
    ),
    "vague": Kind(
        heading="A reason that stays general",
        question="You write {quote}. Your reader needs something that they can picture. Can you "
        "give a real case, or show step by step how it happens?",
        definition="A general reason gives no example, no detail and no “how”.",
        before="A fountain is good for people in many ways.",
        after="On hot days, runners could drink before they get dizzy.",
        why="The reason in {quote} stays general, with no case or detail to picture.",
    ),
    "no_claim": Kind(
        heading="Details that need your point",
        question="You write {quote}, and leave your reader to work out why it matters. What do "
        "you want this to show? Can you say so in a sentence of your own?",
        definition="Facts and stories only argue once you say what they show.",
        before="The park opened in 1950. It has two pitches and no tap.",
        after="The park fails its players: it has two pitches and no tap.",
        why="The passage gives details such as {quote}, but not what you want them to show.",
    ),
    "unexplained": Kind(
        heading="Evidence that needs explaining",
        question="You bring in {quote}. Your reader may not see in it what you see. In your own "
        "words, what does it show, and how does that prove your point?",
        definition="Evidence needs a sentence that joins it to your point.",
        before="We need a fountain. We picked up 200 bottles in May.",
        after="We picked up 200 bottles in May. With a fountain, people could have refilled them.",
        why="The passage does not say how {quote} proves its point.",
    ),
    "one_case": Kind(
        heading="One case for a big point",
        question="You lean on {quote}. That is a small base for so big a point. Would it hold for "
        "others? How could you show that, or claim a little less?",
        definition="One story shows that something can happen, not that it usually does.",
        before="My brother would use a fountain, so everyone would.",
        after="My brother would use one, and so would 40 of the 50 people we asked.",
        why="The point rests on {quote}, with nothing to show that it holds for others.",
    ),
    "overstated": Kind(
        heading="A leap too far",
        question="You write {quote}. That goes further than your reasons take you. Does it really "
        "follow? Could you add the missing step, or claim a little less?",
        definition="A point should be no bigger than the reasons that you give for it.",
        before="Without a fountain, nobody will ever visit the park.",
        after="Without a fountain, some families go home early on hot days.",
        why="With {quote}, the passage claims more than its reasons show.",
    ),
    "off_point": Kind(
        heading="A reason that misses the point",
        question="You write {quote}. A reader could agree and still not reach your point. How "
        "does the one lead to the other, or is there a reason that fits better?",
        definition="A reason has to be about the very thing that you want to prove.",
        before="A fountain would save us money, because it looks nice.",
        after="A fountain would save us money, because we could stop buying water.",
        why="The reason in {quote} does not lead to the point that it is meant to prove.",
    ),
    "insufficient": Kind(
        heading="Reasons that may not be enough",
        question="Read again from {quote}. Imagine a reader who is still not sure. "
        "What would you tell them next?",
        definition="Strong support is specific, fits your point, and says how it proves it.",
        before="We need a fountain, because water matters.",
        after="We need a fountain: teams play for two hours, and the nearest tap is a mile away.",
        why="The reasons leave a reader room for doubt, starting at {quote}.",
    ),
}


def heading_of(kind: str) -> str:
    """A kind's short name. A record from a newer version may hold a kind that is not known."""
    if kind == STRENGTH:
        return "What works"
    return KINDS[kind].heading if kind in KINDS else kind.replace("_", " ").capitalize()
