"""Premises and claims as the sentences that the generator reads, in training and in use."""

import re
from collections.abc import Iterable

# BART was pre-trained to fill a mask, and most claims come before their premises.
TEMPLATE = "<mask>. {premises}"
PREMISES_ALONE = "{premises}"

_SPECIAL_TOKEN = re.compile(r"<(?=(/?s|mask|pad|unk)>)")
_ENDED = re.compile(r"[.!?…][\"'”’)\]]*$")
_RUNS_ON = re.compile(r"[a-z]{3}[.!?] ?[A-Z]")


def as_sentence(component: str) -> str:
    """A clause with a capital and a full stop, in which no word is a special token."""
    text = _SPECIAL_TOKEN.sub("< ", " ".join(component.split())).rstrip(",;: ")
    return text[:1].upper() + text[1:] + ("" if _ENDED.search(text) else ".")


def is_one_sentence(text: str) -> bool:
    """False for what the search cut short at its limit, or ran on with."""
    return bool(_ENDED.search(text)) and not _RUNS_ON.search(text)


def source_text(premises: Iterable[str], template: str = TEMPLATE) -> str:
    """The model's input: `template`, with the premises in place of `{premises}`."""
    return template.replace("{premises}", " ".join(map(as_sentence, premises)))
