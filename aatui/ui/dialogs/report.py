"""One dialog for a report: its path, its format and what it is on."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from rich.text import Text
from textual.widget import Widget

from aatui.engine.corpus.document import Notice
from aatui.engine.errors import AatuiError
from aatui.engine.job import Job
from aatui.reports.report import AttributionReport, Report
from aatui.reports.wording import counted
from aatui.reports.write import SUFFIXES, write_report
from aatui.ui.case import Run
from aatui.ui.desk import Desk
from aatui.ui.dialogs.path import PathDialog
from aatui.ui.dialogs.write import Writer, free_name, write_to
from aatui.ui.keys import key
from aatui.ui.look import hint
from aatui.ui.triage import Entry
from aatui.ui.widgets.chrome import Note

_FORMATS = {
    "html": "one page to read, print or send",
    "csv": "for a spreadsheet",
    "json": "for a program",
}


class ReportDialog(PathDialog):
    """The path's suffix is the format. `scopes` has a writer for each thing it can be on."""

    BINDINGS = [  # noqa: RUF012
        key("ctrl+f", "format", "The next format", "Format", priority=True),
        key("ctrl+t", "scope", "Report on other texts", "Texts", priority=True),
    ]

    def __init__(self, desk: Desk, name: str, scopes: Mapping[str, Writer]) -> None:
        super().__init__(
            "Write a report to", None, self._start, write=free_name(Path(f"{name}.html"))
        )
        self._desk, self._stem, self._scopes = desk, name, dict(scopes)
        self._format, self._choices = "html", Note()

    def body(self) -> Iterable[Widget]:
        *above, tree = super().body()
        return *above, self._choices, tree

    def on_input_changed(self) -> None:
        super().on_input_changed()
        self._format = SUFFIXES.get(Path(self._field.value).suffix.lower(), self._format)
        self._write = f"{self._stem}.{self._format}"
        others = " (`Ctrl+T` changes)" * (len(self._scopes) > 1)
        lines = (
            f"On {next(iter(self._scopes))}{others}",
            f"As {self._format.upper()}, {_FORMATS[self._format]} (`Ctrl+F` changes)",
        )
        self._choices.show(Text("\n").join(map(hint, lines)))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "scope":
            return len(self._scopes) > 1
        return super().check_action(action, parameters)

    def action_format(self) -> None:
        self.on_input_changed()
        formats, path = list(_FORMATS), Path(self._field.value)
        self._format = formats[(formats.index(self._format) + 1) % len(formats)]
        if self._field.suggested:
            self._field.suggest(free_name(Path(f"{self._stem}.{self._format}")))
        elif path.suffix.lower() in SUFFIXES:
            self._field.put(str(path.with_suffix(f".{self._format}")))
        self.on_input_changed()

    def action_scope(self) -> None:
        first = next(iter(self._scopes))
        self._scopes[first] = self._scopes.pop(first)
        self.on_input_changed()

    async def _start(self, path: str) -> None:
        desk, stem, scopes = self._desk, self._stem, self._scopes
        write = next(iter(scopes.values()))
        await write_to(
            desk, self._write, write, lambda: ReportDialog(desk, stem, scopes).open(desk.app), path
        )


async def ask_report(desk: Desk, name: str, about: str, report: Report) -> None:
    def write(path: str, overwrite: bool, job: Job) -> None:
        write_report(path, report, overwrite, job=job)

    await ReportDialog(desk, name, {about: write}).open(desk.app)


async def report_results(desk: Desk, entries: Sequence[Entry]) -> None:
    """`entries` are all the results, in the order of the list."""
    case = desk.case
    if case.run is None:
        return
    write = partial(_write_results, desk, case.run)
    scopes: dict[str, Writer] = {}
    if marked := [entry for entry in entries if entry.result.document in case.marked]:
        scopes[f"the {counted(len(marked), 'marked text')}"] = partial(write, marked)
    if 0 < len(case.listed) < len(entries):
        listed = f"the {counted(len(case.listed), 'text')} that the filter lists"
        scopes[listed] = partial(write, case.listed)
    scopes[f"all {counted(len(entries), 'text')}"] = partial(write, entries)
    await ReportDialog(desk, "report", scopes).open(desk.app)


def _write_results(
    desk: Desk, run: Run, entries: Sequence[Entry], path: str, overwrite: bool, job: Job
) -> None:
    from aatui.ui.evaluating import measure

    case, results = desk.case, [entry.result for entry in entries]
    evaluation = case.evaluation_of(run.training)
    if evaluation is None and SUFFIXES.get(Path(path).suffix.lower()) == "html":
        with suppress(AatuiError):  # The page says why they could not be measured.
            evaluation = measure(case, run.training, job)
            desk.app.call_from_thread(case.remember, run.training, evaluation)
    notices = case.notices
    if len(results) < len(run.entries):
        chosen = f"{len(results):,} of the {len(run.entries):,} questioned texts"
        notices = (Notice("selection", f"This report is on only {chosen}."), *notices)
    report = AttributionReport(run.model, results, notices, evaluation=evaluation)
    write_report(path, report, overwrite, job=job)
    if (written := {result.document for result in results}) == case.marked:
        case.exported = written
