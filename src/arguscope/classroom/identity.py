"""Whose work a new file is. In doubt it gets a row of its own: a wrong merge hides an essay."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from arguscope.document import Analysis, Essay, Refusal, Source, origin_of
from arguscope.readers.layout.cues import may_be_name
from arguscope.readers.layout.name_block import is_detail

# The share of the shorter text's word pairs that a revision keeps.
MIN_LIKENESS_OF_NAMESAKES = 0.25
MIN_LIKENESS_WITHOUT_NAME = 0.5
# Shorter numbers count a form's responses, and are nobody's id.
MIN_ID_DIGITS = 4

_WORD = re.compile(r"[^\W\d_]+|\d+")
_NAMESAKES_ID = re.compile(r" \([^()]*\)$")
_NAME_LABEL = re.compile(r"^(?:(?:student )?name:|student:|by\b:?) *", re.IGNORECASE)
_ABOUT_THE_DRAFT = re.compile(
    r"\(\d+\)|(?<![^\W\d_])(?:(?:draft|final|version|v|rev|attempt)[ _.-]*\d+|\d(?:st|nd|rd|th)"
    r"|first|second|third|final|rough|draft|revised|revision|redraft|late|copy(?: of)?|essays?"
    r"|untitled|document|assignments?|homework|submissions?|downloads?|argumentative|persuasive"
    r"|my)(?![^\W\d_])",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Identity:
    """What one file says about who wrote it."""

    result: Analysis | Refusal

    @cached_property
    def name(self) -> str:
        """What to call the pupil."""
        return self._author or self._found_name or self._source.stem or "Unnamed"

    @cached_property
    def keys(self) -> frozenset[str]:
        """The name's letters, surname last and surname first, as course sites differ in that."""
        words = _words(_NAMESAKES_ID.sub("", self._author or "") or self._found_name)
        if self._source.row and "".join(words).isdigit() and len(words[0]) < MIN_ID_DIGITS:
            return frozenset()
        return frozenset(filter(None, ("".join(words), "".join(words[-1:] + words[:-1]))))

    @cached_property
    def address(self) -> str | None:
        """The e-mail address or id by which a form tells namesakes apart."""
        hand_in = self.result.essay.hand_in if isinstance(self.result, Analysis) else None
        pupil = hand_in.pupil if hand_in else None
        return pupil if pupil and pupil.casefold() != self.name.casefold() else None

    @cached_property
    def content(self) -> str:
        """The same for the same file, handed in again."""
        if isinstance(self.result, Refusal):
            return f"{self._source.name}: {self.result.error}"
        return self.result.essay.text

    def likeness(self, other: "Identity") -> float:
        if self.content == other.content:
            return 1.0
        return len(self._pairs & other._pairs) / max(1, min(len(self._pairs), len(other._pairs)))

    @cached_property
    def _pairs(self) -> frozenset[tuple[str, str]]:
        words = self.content.casefold().split() if isinstance(self.result, Analysis) else []
        return frozenset(pairwise(words))

    @property
    def _author(self) -> str | None:
        return origin_of(self.result).author

    @cached_property
    def _source(self) -> Source:
        return Source.parse(origin_of(self.result).source)

    @cached_property
    def _found_name(self) -> str:
        """From the file's name, the essay's name block or the folder's name, in this order."""
        essay = self.result.essay if isinstance(self.result, Analysis) else None
        block = (
            [part.text for part in essay.left_out if part.reason == "name block"] if essay else []
        )
        lines = [_NAME_LABEL.sub("", line) for line in "\n".join(block).splitlines()[:1]]
        places = [line for line in lines if not is_detail(line)]
        if self._source.row:
            return next(filter(may_be_name, places), "")
        places += (self._source.member or self._source.file).split("/")[-2:-1]
        names = filter(may_be_name, (self._name_in(place, essay) for place in places))
        return self._name_in(self._source.stem, essay) or next(names, "")

    @staticmethod
    def _name_in(label: str, essay: Essay | None) -> str:
        """What is left without the draft and the like, unless that is only the essay's topic."""
        # A name in the text, as in a signature, has a capital, and so is not among these.
        topic = {*_WORD.findall(essay.text), *_words(essay.title or "")} if essay else set()
        name = " ".join(_ABOUT_THE_DRAFT.sub(" ", label).replace("_", " ").split()).strip(" -.,")
        if not any(word.isdigit() or word not in topic for word in _words(name)):
            return ""
        return name if any(map(str.isalpha, name)) else label


@dataclass(slots=True)
class Known:
    """A pupil of the class. One that `is_new` has already been given a file of this upload."""

    id: int
    name: str
    files: list[Identity]
    is_new: bool = False

    @property
    def keys(self) -> frozenset[str]:
        """Those of every file, so that a pupil is still found after a renaming or a merge."""
        is_renamed = all(file.name != self.name for file in self.files)
        typed = [Identity(Refusal(None, "", self.name))] * is_renamed
        return frozenset(key for file in (*typed, *self.files) for key in file.keys)

    def likeness(self, file: Identity) -> float:
        return max((own.likeness(file) for own in self.files), default=0.0)


def owner_of(file: Identity, pupils: Sequence[Known], upload: Sequence[Identity]) -> Known | None:
    """The pupil whose work this is. `upload` has a file for each pupil who came with it."""
    addresses = {p.id: {own.address for own in p.files} - {None} for p in pupils if file.address}
    for pupil in pupils:
        if file.address in addresses.get(pupil.id, ()):
            return pupil
    possible = [pupil for pupil in pupils if not addresses.get(pupil.id)]
    named = [pupil for pupil in possible if pupil.keys & file.keys]
    if not named:
        earlier = [p for p in possible if not p.is_new and _could_be(file.keys, p.keys)]
        return _most_alike(file, earlier, MIN_LIKENESS_WITHOUT_NAME)
    namesakes = [other for other in upload if other is not file and other.keys & file.keys]
    exact = [p for p in named if file.name in (p.name, *(own.name for own in p.files))]
    if len(named) == 1 and not namesakes:
        return named[0]
    # A download adds ids to names only where it holds both namesakes.
    has_id = _NAMESAKES_ID.search(file.name)
    lacks_id = not has_id and any(_NAMESAKES_ID.search(pupil.name) for pupil in named)
    if len(exact) == 1 and not lacks_id and all(other.name != file.name for other in namesakes):
        return exact[0]
    # A course site has told these apart, however alike their essays are.
    if has_id:
        named = [pupil for pupil in named if not pupil.is_new]
    return _most_alike(file, named, MIN_LIKENESS_OF_NAMESAKES)


def _could_be(keys: frozenset[str], others: frozenset[str]) -> bool:
    """Whether a name is missing, or one extends the other as "ana2" does "ana"."""
    pairs = (sorted((a, b), key=len) for a in keys for b in others)
    extends = any(long.startswith(short) and not short[-1].isdigit() for short, long in pairs)
    return extends or not keys or not others


def _most_alike(file: Identity, pupils: Sequence[Known], min_likeness: float) -> Known | None:
    best = max(pupils, key=lambda pupil: pupil.likeness(file), default=None)
    return best if best and best.likeness(file) >= min_likeness else None


def _words(name: str) -> list[str]:
    plain = unicodedata.normalize("NFKD", name.casefold())
    return _WORD.findall("".join(c for c in plain if not unicodedata.combining(c)))
