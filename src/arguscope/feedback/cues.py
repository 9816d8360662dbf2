"""Phrases that mark the other side, which the model often misses. They never raise a fault."""

import re

OTHERS_VIEW = re.compile(
    r"\b(admittedly|granted,|opponents|critics|s[ck]eptics|it is true that"
    r"|(some|others|many)( \w+){0,2}? (say|argue|claim|object|think|believe|worry|insist|fear)"
    r"|(one|you|people) (may|might|could) (say|argue|object))(?!\w)",
    re.IGNORECASE,
)
CONTRAST = re.compile(
    r"\b(although|even though|despite|nevertheless|nonetheless|however|on the other hand)\b",
    re.IGNORECASE,
)
# At the start of a paragraph, it turns against the one before.
TURN = re.compile(
    r"\W*(however|but|yet|still|nevertheless|nonetheless|even so|despite|in spite of"
    r"|on the (other hand|contrary)|(in|by) contrast|that said)\b",
    re.IGNORECASE,
)
