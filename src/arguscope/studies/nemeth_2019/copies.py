"""Texts that a corpus holds more than once. AraucariaDB maps many passages twice, retyped."""

import re
from collections import Counter
from functools import lru_cache

_WORD = re.compile(r"[^\W_]+")
_PHRASE = 4  # Words.


@lru_cache(maxsize=8)
def originals(texts: frozenset[str]) -> dict[str, str]:
    """For each text, the first in the alphabet of those joined to it by copying.

    A text copies another if that has over half of its phrases.
    """
    phrases = {text: _phrases(text) for text in texts}
    holders: dict[tuple[str, ...], list[str]] = {}
    for text, own in phrases.items():
        for phrase in own:
            holders.setdefault(phrase, []).append(text)
    families = {text: {text} for text in texts}
    for text, own in phrases.items():
        for other, shared in Counter(t for phrase in own for t in holders[phrase]).items():
            if 2 * shared > len(own) and other not in families[text]:
                joined = families[text] | families[other]
                families.update(dict.fromkeys(joined, joined))
    return {text: min(family) for text, family in families.items()}


def _phrases(text: str) -> set[tuple[str, ...]]:
    words = _WORD.findall(text.casefold())
    return {tuple(words[at : at + _PHRASE]) for at in range(len(words) - _PHRASE + 1)}
