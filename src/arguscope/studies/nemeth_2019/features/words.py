"""Tokens, part-of-speech tags, stems and sentiment, computed once for each text."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from arguscope.studies.nemeth_2019.features.tagging import Tagger, load_tagger

_MIN_SHARED_WORD_LETTERS = 4
_REMEMBERED = 2**15


@dataclass(frozen=True, slots=True)
class Words:
    """A tagged text. `kinds` holds its nouns, verbs, longer words and stems, in lower case."""

    tokens: tuple[str, ...]
    tags: tuple[str, ...]
    kinds: Mapping[str, frozenset[str]]


@lru_cache(_REMEMBERED)
def tokens_of(text: str) -> tuple[str, ...]:
    from nltk.tokenize import NLTKWordTokenizer

    return tuple(NLTKWordTokenizer().tokenize(text))


@lru_cache(_REMEMBERED)
def words_of(text: str, tagger: Tagger) -> Words:
    tokens = tokens_of(text)
    tags = tuple(tag for _, tag in load_tagger(tagger).tag(list(tokens)))
    tagged = [(token.lower(), tag) for token, tag in zip(tokens, tags, strict=True)]
    kinds = {
        "nouns": frozenset(word for word, tag in tagged if tag.startswith("NN")),
        "verbs": frozenset(word for word, tag in tagged if tag.startswith("VB")),
        "words": _longer_words(text),
        "stems": stems_of(text),
    }
    return Words(tokens, tags, kinds)


@lru_cache(_REMEMBERED)
def stems_of(text: str) -> frozenset[str]:
    return frozenset(map(_stem, _longer_words(text)))


@lru_cache(_REMEMBERED)
def sentiment_of(text: str) -> Mapping[str, float]:
    """VADER's compound, neg, neu and pos."""
    return dict(_vader().polarity_scores(text))


def _longer_words(text: str) -> frozenset[str]:
    # The tokeniser leaves the full stop on the last word of every sentence but the last.
    words = (token.lower().rstrip(".") for token in tokens_of(text))
    return frozenset(word for word in words if len(word) >= _MIN_SHARED_WORD_LETTERS)


@lru_cache(_REMEMBERED)
def _stem(word: str) -> str:
    return str(_stemmer().stem(word))


@cache
def _stemmer() -> Any:
    from nltk.stem import PorterStemmer

    return PorterStemmer()


@cache
def _vader() -> Any:
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    return SentimentIntensityAnalyzer()
