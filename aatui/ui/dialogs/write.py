"""Asking where to write a file, and writing it."""

import os
from collections.abc import Awaitable, Callable
from functools import partial
from itertools import count
from pathlib import Path

from aatui.engine.job import Job
from aatui.reports.write import refuse_input
from aatui.ui.desk import Desk
from aatui.ui.dialogs.choice import Choice
from aatui.ui.dialogs.path import PathDialog

# Takes the path, whether to replace a file that is there, and the job.
Writer = Callable[[str, bool, Job], object]


async def ask_path(desk: Desk, title: str, name: str, write: Writer) -> None:
    again = partial(ask_path, desk, title, name, write)
    chosen = partial(write_to, desk, name, write, again)
    await PathDialog(title, None, chosen, write=free_name(Path(name))).open(desk.app)


async def write_to(
    desk: Desk, name: str, write: Writer, again: Callable[[], Awaitable[None]], path: str
) -> None:
    """`name` completes a folder or a missing suffix, and `again` asks for another path."""
    case = desk.case

    def start(path: str, overwrite: bool) -> None:
        grouped = case.grouping.documents if case.grouping else ()
        read = (*case.known, *case.texts, *case.impostors, *grouped)

        def work(job: Job) -> None:
            if overwrite:
                paths = case.known_path, case.impostor_path, *case.questioned_paths
                refuse_input(path, [*paths, *(document.name for document in read)])
            write(path, overwrite, job)

        said = f"Wrote {Path(path).absolute()}"
        desk.jobs.start(
            f"write {path}", f"Writing {Path(path).name}", work, lambda _: desk.say(said)
        )

    if Path(path).is_dir():
        start(free_name(Path(path, name)), False)
        return
    path += "" if Path(path).suffix or os.path.lexists(path) else Path(name).suffix
    if not os.path.lexists(path):
        start(path, False)
        return
    options = {False: ("Keep it, and choose another name",), True: ("Replace it",)}
    await Choice(
        f"{path} already exists", options, lambda replace: start(path, True) if replace else again()
    ).open(desk.app)


def free_name(path: Path) -> str:
    names = (path.with_stem(f"{path.stem}-{n}") if n > 1 else path for n in count(1))
    return str(next(name for name in names if not os.path.lexists(name)))


async def save_model(desk: Desk) -> None:
    def write(path: str, overwrite: bool, job: Job) -> None:
        from aatui.engine.storage import file

        if run:
            file.save_model(run.model, path, overwrite=overwrite)

    run = desk.case.run
    title = (
        "Save the model with its settings, known texts and impostors. "
        "Questioned and pasted texts, verdicts and marks are not saved."
    )
    await ask_path(desk, title, "model.aatui", write)
