"""Asking where to write a report or a model, and writing it."""

import os
from collections.abc import Callable, Sequence
from itertools import count
from pathlib import Path

from aatui.engine.errors import AatuiError
from aatui.engine.job import Job
from aatui.reports.report import AttributionReport, Report
from aatui.ui.case import Case
from aatui.ui.desk import Desk
from aatui.ui.dialogs.choice import Choice
from aatui.ui.dialogs.path import PathDialog
from aatui.ui.look import counted
from aatui.ui.triage import Entry

# Takes the path, whether to replace a file that is there, and the job.
Writer = Callable[[str, bool, Job], object]

_FORMATS = {
    ".html": ("HTML", "one page to read, print or send"),
    ".csv": ("CSV", "for a spreadsheet"),
    ".json": ("JSON", "for a program"),
}


async def ask_path(desk: Desk, title: str, name: str, write: Writer) -> None:
    def start(path: str, overwrite: bool) -> None:
        def work(job: Job) -> None:
            if overwrite and _is_input(desk.case, path):
                raise AatuiError(f"{path} is one of the inputs; write to another file.")
            write(path, overwrite, job)

        said = f"Wrote {Path(path).absolute()}"
        desk.jobs.start(f"write {path}", f"Writing {path}", work, lambda _: desk.say(said))

    async def chosen(path: str) -> None:
        if not os.path.lexists(path) or Path(path).is_dir():
            start(path if Path(path).suffix else _completed(path, name), False)
            return
        options = {False: ("Keep it, and choose another name",), True: ("Replace it",)}
        await Choice(
            f"{path} already exists",
            options,
            lambda replace: start(path, True) if replace else ask_path(desk, title, name, write),
        ).open(desk.app)

    await PathDialog(title, None, chosen, write=_free(Path(name))).open(desk.app)


def _completed(path: str, name: str) -> str:
    return _free(Path(path, name)) if Path(path).is_dir() else path + Path(name).suffix


def _free(path: Path) -> str:
    names = (path.with_stem(f"{path.stem}-{n}") if n > 1 else path for n in count(1))
    return str(next(name for name in names if not os.path.lexists(name)))


def _is_input(case: Case, path: str) -> bool:
    grouped = case.grouping.documents if case.grouping else ()
    names = {d.name for d in (*case.known, *case.texts, *case.impostors, *grouped)}
    names |= {name.rpartition("#")[0] for name in names} | {case.known_path or ""}
    target = os.path.realpath(path)
    return any("\0" not in name and os.path.realpath(name) == target for name in names)


async def ask_report(desk: Desk, name: str, about: str, report: Report) -> None:
    def write(path: str, overwrite: bool, job: Job) -> None:
        from aatui.reports.write import write_report

        write_report(path, report, overwrite, job=job)

    title = f"Report on {about}"
    await Choice(
        title, _FORMATS, lambda suffix: ask_path(desk, f"{title}: write to", name + suffix, write)
    ).open(desk.app)


async def report_results(desk: Desk) -> None:
    case, run = desk.case, desk.case.run
    if run is None:
        return
    marked = [entry for entry in run.entries if entry.result.document in case.marked]
    scopes: dict[str, Sequence[Entry]] = {}
    if marked:
        scopes[f"the {counted(len(marked), 'marked text')}"] = marked
    if 0 < len(case.listed) < len(run.entries):
        scopes[f"the {counted(len(case.listed), 'text')} that the filter lists"] = case.listed
    scopes[f"all {counted(len(run.entries), 'text')}"] = run.entries

    async def ask(scope: str) -> None:
        results = [entry.result for entry in scopes[scope]]
        evaluation = case.evaluation_of(run.training)
        report = AttributionReport(run.model, results, case.notices, evaluation=evaluation)
        await ask_report(desk, "report", scope, report)

    if len(scopes) == 1:
        await ask(*scopes)
    else:
        await Choice("Report on", {scope: (scope,) for scope in scopes}, ask).open(desk.app)


async def save_model(desk: Desk) -> None:
    def write(path: str, overwrite: bool, job: Job) -> None:
        from aatui.engine.storage import file

        if run:
            file.save_model(run.model, path, overwrite=overwrite)

    run = desk.case.run
    title = "Save the model. The file will contain the known texts."
    await ask_path(desk, title, "model.aatui", write)
