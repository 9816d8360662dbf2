"""A progress bar on standard error."""

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager


@contextmanager
def progress_bar(again: Iterable[object] | None) -> Iterator[Callable[[], None]]:
    """Gives the function that counts one essay as done.

    Inputs stream, so their number is not known at the start. `again`, a second pass over them,
    is counted in the background.
    """
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        progress.TextColumn("Analysing"),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
        console=Console(stderr=True, soft_wrap=True),
        refresh_per_second=4,
        transient=True,
        redirect_stdout=False,
    )
    task = bar.add_task("", total=None)

    def count(items: Iterable[object]) -> None:
        bar.update(task, total=sum(1 for _ in items))

    if again is not None:
        threading.Thread(target=count, args=(again,), daemon=True).start()
    with bar:
        yield lambda: bar.advance(task)
