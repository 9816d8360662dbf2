"""Changes to a paragraph that should, or should not, change its verdict.

Each is a pure function of its arguments, and keeps every component's offsets right.
"""

import re
from dataclasses import dataclass, replace
from random import Random

from arguscope.document import Analysis, Span

TYPING_ERROR_RATE = 0.03

_AUXILIARY = re.compile(
    r"\b(?:(?P<short>can['’]t|cannot|won['’]t)"
    r"|(?P<denied>is|are|was|were|can|could|should|would|will|must|do|does|did|has|have)"
    r"(?: not\b(?! only)| never\b|n['’]t)"
    r"|(?P<plain>is|are|was|were|can|could|should|would|will|must)\b(?! (?:not?|only) ))",
    re.IGNORECASE,
)
# After one of these, to deny the verb may leave the claim standing: it may be in a side clause.
_CLAUSE = re.compile(
    r"\b(?:who|whom|whose|which|what|that|if|when|while|where|how|as|because|since|although"
    r"|though|and|but|so|not|no|some|many)\b",
    re.IGNORECASE,
)
_HEDGES = {
    r"(?<!the )(?<!so )(?<!how )(?<!too )(?<!as )\b(?:some|many|several)\b": "all",
    r"\b(?:sometimes|often|usually|generally)\b": "always",
    r"\b(?:may|might|could|can)\b(?!['’]t| not\b| always\b)": "will always",
}
_SWEEPING_ENDS = (
    ", for everyone and without any exception",
    " in every single case, anywhere in the world",
    ", always and whatever the circumstances",
    ", and this holds for every person who has ever lived",
)
_WORD = re.compile(r"[A-Za-z]{3,}")
_KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")


@dataclass(frozen=True, slots=True)
class MarkedParagraph:
    """A paragraph's text and components. `claim` and `premises` are indexes into `spans`."""

    text: str
    spans: tuple[Span, ...]
    claim: int | None
    premises: tuple[int, ...]

    @classmethod
    def of(cls, gold: Analysis, index: int) -> "MarkedParagraph":
        """A gold paragraph. Its claim is the one with the most links to it, or the first such."""
        paragraph, components = gold.essay.paragraphs[index], gold.components_by_paragraph()[index]
        targets = [relation.target for relation in gold.relations]
        claims = [at for at, c in enumerate(components) if c.type == "claim"]
        start = paragraph.start
        return cls(
            gold.essay.quote(paragraph),
            tuple(Span(c.start - start, min(c.end, paragraph.end) - start) for c in components),
            max(claims, key=lambda at: targets.count(components[at].id), default=None),
            tuple(at for at, c in enumerate(components) if c.type == "premise"),
        )

    @property
    def claim_text(self) -> str:
        """Empty if the paragraph has no claim."""
        return "" if self.claim is None else self.quote(self.claim)

    def quote(self, at: int) -> str:
        return self.text[self.spans[at].start : self.spans[at].end]

    def rewritten(self, old: Span, new: str) -> "MarkedParagraph":
        """With `new` in place of `old`, which no component's edge may cut."""

        def moved(offset: int) -> int:
            return offset + len(new) - len(old) if offset >= old.end else offset

        text = self.text[: old.start] + new + self.text[old.end :]
        spans = tuple(Span(moved(span.start), moved(span.end)) for span in self.spans)
        return replace(self, text=text, spans=spans)


def swap_claim(paragraph: MarkedParagraph, claim: str) -> MarkedParagraph:
    """The same premises for another claim, which takes the capital of the old one."""
    if paragraph.claim is None:
        raise ValueError("The paragraph has no claim to swap.")
    fitted = _capitalised(claim) if paragraph.claim_text[0].isupper() else _in_mid_sentence(claim)
    return paragraph.rewritten(paragraph.spans[paragraph.claim], fitted)


def negate_claim(paragraph: MarkedParagraph) -> MarkedParagraph:
    """Add or remove the "not" of the main verb where a rule can find it; else deny the whole."""
    claim = paragraph.claim_text
    verb = _AUXILIARY.search(claim)
    if verb is None or _CLAUSE.search(claim, 0, verb.start()):
        return swap_claim(paragraph, f"it is not true that {_in_mid_sentence(claim)}")
    if verb["plain"]:
        opposite = "cannot" if verb["plain"] == "can" else f"{verb['plain']} not"
    else:
        opposite = verb["denied"] or ("can" if verb["short"][0] in "cC" else "will")
    return swap_claim(paragraph, claim[: verb.start()] + opposite + claim[verb.end() :])


def overgeneralise_claim(paragraph: MarkedParagraph, seed: str) -> MarkedParagraph:
    """Turn the claim's hedges into absolutes, and extend it to every case."""
    claim = paragraph.claim_text
    for hedge, absolute in _HEDGES.items():
        claim = re.sub(hedge, absolute, claim, flags=re.IGNORECASE)
    words = claim.rstrip(".!? ")
    return swap_claim(paragraph, words + Random(seed).choice(_SWEEPING_ENDS) + claim[len(words) :])


def repeat_premises(paragraph: MarkedParagraph) -> MarkedParagraph:
    """Say each premise once more, as a sentence at the end."""
    text, spans = paragraph.text, list(paragraph.spans)
    for at in paragraph.premises:
        premise = _capitalised(paragraph.quote(at))
        text += " " if text.endswith(tuple('.!?"”')) else ". "
        spans.append(Span(len(text), len(text) + len(premise)))
        text += premise if premise.endswith(tuple(".!?")) else f"{premise}."
    repeats = range(len(paragraph.spans), len(spans))
    return MarkedParagraph(text, tuple(spans), paragraph.claim, (*paragraph.premises, *repeats))


def mistype(paragraph: MarkedParagraph, seed: str) -> MarkedParagraph:
    """One typing error in each of 3% of the words, and in at least one."""
    random = Random(seed)
    edges = {edge for span in paragraph.spans for edge in (span.start, span.end)}
    words = [
        word
        for word in _WORD.finditer(paragraph.text)
        if edges.isdisjoint(range(word.start() + 1, word.end()))
    ]
    wanted = max(1, round(TYPING_ERROR_RATE * len(paragraph.text.split())))
    chosen = random.sample(words, min(wanted, len(words)))
    for word in sorted(chosen, key=lambda word: -word.start()):
        paragraph = paragraph.rewritten(Span(*word.span()), _slip(word[0], random))
    return paragraph


def _slip(word: str, random: Random) -> str:
    """A letter dropped, doubled, swapped with the one before, or hit on the next key."""
    at = random.randrange(1, len(word))
    before, letter, after = word[:at], word[at], word[at + 1 :]
    row = next(row for row in _KEYBOARD if letter.lower() in row)
    key = row.index(letter.lower())
    slips = (
        before + after,
        before + letter + letter + after,
        before[:-1] + letter + before[-1] + after,
        before + row[key - 1 if key else 1] + after,
    )
    return random.choice([slip for slip in slips if slip != word])


def _capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def _in_mid_sentence(words: str) -> str:
    """Without its first capital, unless the first word is "I" or an abbreviation."""
    keeps_capital = re.match(r"I\b|\w[A-Z]", words)
    return words if keeps_capital else words[:1].lower() + words[1:]
