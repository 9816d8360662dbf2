"""Tokens, part-of-speech tags, stems and sentiment, computed once for each text."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, Literal

from arguscope.errors import InputError

# "suffixes" needs no data, and stands in for NLTK's trained tagger.
Tagger = Literal["nltk", "suffixes"]

# The Penn Treebank's word tags but LS, which marks list items. Punctuation has none.
TAGS = tuple(
    """CC CD DT EX FW IN JJ JJR JJS MD NN NNS NNP NNPS PDT POS PRP PRP$ RB RBR RBS RP SYM TO UH
    VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB""".split()  # noqa: SIM905
)
_SHORTEST_SHARED_WORD = 4
_REMEMBERED = 2**15
_SUFFIX_RULES = [
    (r"\W+$", "."),
    (r"\d", "CD"),
    (r"(?i)(a|an|the|this|that|these|those|some|all|no)$", "DT"),
    (r"(?i)(and|or|but)$", "CC"),
    (r"(?i)(of|in|on|at|by|to|for|from|with|as|if|than|because)$", "IN"),
    (r"(?i)(i|you|he|she|it|we|they|them|us|my|our|their|his|her)$", "PRP"),
    (r"(?i)(can|could|may|might|must|should|will|would)$", "MD"),
    (r"(?i)(is|are|was|were|be|has|have|do|does|.+(ise|ize|ate|ify))$", "VB"),
    (r".{2,}ing$", "VBG"),
    (r".{2,}ed$", "VBD"),
    (r"(not|.{2,}ly)$", "RB"),
    (r".{2,}(al|ful|ible|able|ic|ive|less|ous)$", "JJ"),
    (r".*[^s]s$", "NNS"),
    (r".*", "NN"),
]


@dataclass(frozen=True, slots=True)
class Words:
    """`kinds` holds the text's nouns, verbs, longer words and their stems, in lower case."""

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


@cache
def load_tagger(tagger: Tagger) -> Any:
    from nltk.tag import PerceptronTagger, RegexpTagger

    if tagger == "suffixes":
        return RegexpTagger(_SUFFIX_RULES)
    try:
        return PerceptronTagger()
    except LookupError:
        raise InputError(
            "NLTK's part-of-speech tagger is not installed. Run `python -m nltk.downloader "
            "averaged_perceptron_tagger_eng`, or set NLTK_DATA to a folder that has it "
            "(conda-forge's nltk_data does)."
        ) from None


def _longer_words(text: str) -> frozenset[str]:
    # The tokeniser leaves the full stop on the last word of every sentence but the last.
    words = (token.lower().rstrip(".") for token in tokens_of(text))
    return frozenset(word for word in words if len(word) >= _SHORTEST_SHARED_WORD)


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
