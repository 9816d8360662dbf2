"""The order of times, in whichever way one export writes them."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = re.compile(rf"\b({'|'.join(_MONTHS)})[a-z]*")
# Brightspace leaves the colon out of "9:10 AM".
_BARE_CLOCK = re.compile(r"(?<=\d{4} )(\d\d?)(\d\d)\b")
_PLACES_OF_YEAR_MONTH_DAY = ((0, 1, 2), (2, 0, 1), (2, 1, 0))


def time_order(times: Sequence[str]) -> list[int]:
    """The indexes of times or of numbers, earliest first. Other texts keep their order."""
    indexes = range(len(times))
    # A version has a number, and a spreadsheet may show a time as one.
    if all(re.fullmatch(r"[0-9]{1,13}(\.[0-9]+)?", time) for time in times):
        return sorted(indexes, key=lambda index: float(times[index]))
    candidates = []
    for places in _PLACES_OF_YEAR_MONTH_DAY:
        with suppress(ValueError, IndexError, OverflowError):
            candidates.append([_moment(time, places) for time in times])
    if not candidates:
        return list(indexes)
    # 03/04 may be March or April. A class hands in within days, so the closest reading is right.
    closest = min(candidates, key=lambda moments: max(moments) - min(moments))
    return sorted(indexes, key=closest.__getitem__)


def _moment(time: str, places: tuple[int, int, int]) -> datetime:
    time = _BARE_CLOCK.sub(r"\1:\2", time.lower())
    time = _MONTH.sub(lambda name: str(_MONTHS.index(name[1]) + 1), time)
    numbers = [int(number) for number in re.findall(r"\d+", re.split("gmt|utc", time)[0])]
    year, month, day = (numbers[place] for place in places)
    hour, minute, second = (*numbers[3:], 0, 0, 0)[:3]
    if half := re.search(r"(?<![a-z])([ap])\.?m\b", time):
        hour = hour % 12 + 12 * (half[1] == "p")
    return datetime(year + 2000 * (year < 100), month, day, hour, minute, second)
