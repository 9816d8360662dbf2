"""Running the units that have no result yet, the most telling and the cheapest first."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from fnmatch import fnmatchcase

from filelock import BaseFileLock

from arguscope.errors import ArguscopeError, InputError, Setting
from arguscope.studies.harness.store import Store, fingerprint
from arguscope.studies.harness.units import Outcome, Plan, Unit
from arguscope.studies.harness.workers import Done, Failed, ThisProcess, Workers

# A unit, and whether its artifact is wanted as well as its result.
_Goal = tuple[Unit, bool]


def select(plan: Plan, patterns: Sequence[str]) -> list[Unit]:
    """The units whose names, or the folders in them, match a pattern; all, if there is none."""

    def matches(unit: Unit, pattern: str) -> bool:
        return any(fnmatchcase(unit.name, p) for p in (pattern, f"{pattern.rstrip('/')}/*"))

    units = sorted(plan.units.values(), key=lambda unit: (unit.rank, unit.cost))
    for pattern in patterns:
        if not any(matches(unit, pattern) for unit in units):
            raise InputError(f"No unit matches {pattern}. Check its name.", "only")
    return [unit for unit in units if any(matches(unit, p) for p in patterns or "*")]


def listing(units: Sequence[Unit], store: Store | None, *, refill: bool = False) -> Iterator[str]:
    """A line for each unit and each that it needs, in the order of running, and a total."""
    every = Plan(units).units.values()
    again = _to_make_again(units, store, refill) if store else set()
    left = []
    for unit in every:
        if not (store and (saved := store.load(unit))):
            left.append(unit.cost)
            yield f"{unit.name}\tabout {unit.cost:.0f} s"
        elif unit.name in again:
            left.append(saved.seconds)
            yield f"{unit.name}\tabout {saved.seconds:.0f} s again, as it is not in the cache"
        else:
            yield f"{unit.name}\tdone in {saved.seconds:.0f} s"
    yield f"{len(every)} units, {len(left)} to run: about {sum(left) / 3600:.1f} hours on one core"


def _to_make_again(units: Sequence[Unit], store: Store, refill: bool) -> set[str]:
    """The finished units whose artifacts are wanted and gone."""
    wanted = {unit.name for unit in units if refill}
    again = set()
    for unit in reversed(Plan(units).units.values()):  # Each before those that it needs.
        if unit.name in wanted and store.lacks_artifact(unit):
            again.add(unit.name)
        if unit.name in again or not store.load(unit):
            wanted.update(need.name for need in unit.needs)
    return again


def run(
    units: Sequence[Unit],
    store: Store,
    tell: Callable[[str | ArguscopeError], None],
    *,
    threads: int | None = None,
    ray: str | None = None,
    minutes: float | None = None,
    refill: bool = False,
) -> list[str]:
    """Run the units. Returns the names of those that failed, or that needed one that did."""
    deadline = time.monotonic() + (float("inf") if minutes is None else 60 * minutes)
    schedule = _Schedule([(unit, refill) for unit in units], store, tell)
    if not schedule.left():
        return []
    if any(unit.needs for unit in Plan(units).units.values()):
        store.check_cache()
    if again := _to_make_again(units, store, refill):
        tell(
            f"{len(again)} finished units, such as {min(again)}, will be made again, as "
            f"{store.cache} lacks what they made. If another cache has it, name that one."
        )
    workers: Workers = ThisProcess(threads)
    if ray:
        from arguscope.studies.harness.ray_workers import RayWorkers

        workers = RayWorkers(ray, threads or 1)
    with closing(workers), closing(schedule):
        while schedule.claims or (schedule.left() and time.monotonic() < deadline):
            while time.monotonic() < deadline and workers.has_room() and (unit := schedule.take()):
                workers.start(unit, schedule.needed(unit))
            for unit, end in workers.finished():
                schedule.record(unit, end)
    if left := schedule.left():
        tell(f"The time is up with {left} units to go. Run the same command to go on.")
    return schedule.failed


class _Schedule:
    """What is left to run. It asks the store each time, as other processes may work on it too."""

    def __init__(
        self, goals: list[_Goal], store: Store, tell: Callable[[str | ArguscopeError], None]
    ) -> None:
        self._store, self._tell = store, tell
        self._met: set[_Goal] = set()
        self._goals = [goal for goal in goals if not self._has(goal)]
        self._read: dict[str, dict[str, str]] = {}
        self.claims: dict[str, BaseFileLock] = {}
        self.failed: list[str] = []

    def left(self) -> int:
        self._goals = [
            g for g in self._goals if g[0].name not in self.failed and g not in self._met
        ]
        return len(self._goals)

    def take(self) -> Unit | None:
        """Claim the first unit that can run now."""
        seen: set[_Goal] = set()
        for wanted in self._goals:
            for goal in self._runnable(wanted, seen):
                if claim := self._store.claim(unit := goal[0]):
                    if not self._has(goal):  # Its last holder may just have finished.
                        self.claims[unit.name] = claim
                        return unit
                    claim.release()
        return None

    def needed(self, unit: Unit) -> dict[str, Outcome]:
        outcomes = {}
        for need, with_artifact in _needs(unit):
            if not (saved := self._store.load(need)):
                raise InputError(f"The result of {need.name} was removed. Run the command again.")
            path = self._store.artifact_path(need.name, need.key)
            try:
                artifact = path.read_bytes() if with_artifact and saved.artifact else None
            except OSError as error:
                raise InputError(
                    f"Cannot read {path}: {error.strerror}. Run the command again."
                ) from None
            outcomes[need.name] = Outcome(saved.result, artifact)
        self._read[unit.name] = {
            name: fingerprint(outcome.artifact)
            for name, outcome in outcomes.items()
            if outcome.artifact is not None
        }
        return outcomes

    def record(self, unit: Unit, end: Done | Failed) -> None:
        if isinstance(end, Done):
            self._store.save(unit, end, self._read[unit.name])
            self._met |= {(unit, False), (unit, True)}
            self._tell(f"{unit.name} took {end.seconds:.1f} s; {self.left()} to go.")
        else:
            self._fail(unit, f"failed. {end.cause}", end.setting)
        self.claims.pop(unit.name).release()

    def close(self) -> None:
        for claim in self.claims.values():
            claim.release()

    def _has(self, goal: _Goal) -> bool:
        unit, with_artifact = goal
        finished = goal not in self._met and self._store.load(unit)
        if finished and not (with_artifact and self._store.lacks_artifact(unit)):
            self._met.add(goal)
        return goal in self._met

    def _runnable(self, goal: _Goal, seen: set[_Goal]) -> Iterator[_Goal]:
        unit = goal[0]
        if goal in seen or unit.name in self.failed or unit.name in self.claims or self._has(goal):
            return
        seen.add(goal)
        if not (missing := [need for need in _needs(unit) if not self._has(need)]):
            yield goal
        for need in missing:
            yield from self._runnable(need, seen)
            if need[0].name in self.failed:
                self._fail(unit, f"was not run, as it needs {need[0].name}.")
                return

    def _fail(self, unit: Unit, how: str, setting: Setting | None = None) -> None:
        self.failed.append(unit.name)
        message = f"{unit.name} {how}"
        self._tell(ArguscopeError(message, setting) if setting else message)


def _needs(unit: Unit) -> list[_Goal]:
    return [(need, True) for need in unit.needs] + [(need, False) for need in unit.after]
