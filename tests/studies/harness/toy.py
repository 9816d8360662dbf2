"""Units that do next to nothing, and a command that runs some of them in a process of its own."""

import os
import sys
import time
from pathlib import Path

from arguscope.studies.harness import running
from arguscope.studies.harness.store import Store
from arguscope.studies.harness.units import Outcome, Unit


def add(task):
    """Its number, plus its data and the results that it needs. Writes its name to a log."""
    if log := task.settings.get("log"):
        with Path(log).open("a") as file:
            file.write(task.settings["name"] + "\n")
    wait_until(lambda: not Path(task.settings.get("held_by", "no such file")).exists())
    given = [*task.data.values(), *(need.result for need in task.needed.values())]
    return Outcome(task.settings.get("number", 1) + sum(given))


def write(task):
    return Outcome(add(task).result, b"private words")


def write_anew(task):
    return Outcome({}, os.urandom(8))


def measure(task):
    return Outcome([len(need.artifact or b"") for need in task.needed.values()])


def fail(task):
    raise ZeroDivisionError("no\nluck")


def not_a_number(task):
    return Outcome(float("nan"))


def die(task):
    os._exit(1)


def process_id(task):
    return Outcome(os.getpid())


def unit(name, work=add, *, settings=None, log=None, **more):
    logged = {"log": str(log), "name": name} if log else {}
    return Unit(name, work, (settings or {}) | logged, **more)


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def held_units(folder):
    """The first cannot end while the file `hold` exists, and the last needs it."""
    log = folder / "log"
    first = unit("first", log=log, settings={"held_by": str(folder / "hold")})
    return [first, unit("second", log=log), unit("third", log=log, needs=(first,))]


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    sys.exit(len(running.run(held_units(folder), Store(folder / "out", folder / "cache"), print)))
