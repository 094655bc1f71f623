"""Picks the writer for a report and a format. Each is imported only when it is used."""

from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from aatui.engine.errors import AatuiError
from aatui.engine.job import Job
from aatui.engine.output import write_new
from aatui.reports.report import AttributionReport, ClusterReport, EvaluationReport, Report

SUFFIXES = {".json": "json", ".csv": "csv", ".html": "html", ".htm": "html"}
_MODULES = {
    AttributionReport: "attributions",
    ClusterReport: "clusterings",
    EvaluationReport: "evaluations",
}


def write_report(
    path: str | Path, report: Report, overwrite: bool = False, *, job: Job | None = None
) -> None:
    """Writes JSON, CSV or HTML, as the suffix says, to a file that only its owner can read."""
    format = SUFFIXES.get(Path(path).suffix.lower())
    if format is None:
        raise AatuiError(f"Cannot tell the format of {path}; end its name in .json, .csv or .html.")
    with write_new(path, overwrite=overwrite) as file:
        file.writelines(encode(report, format, job))


def refuse_input(path: str, inputs: Iterable[str | None]) -> None:
    """No consent replaces a file that was read. `inputs` are paths, or the names of texts."""
    names, target = {name for name in inputs if name}, Path(path).expanduser()
    for name in names | {name.rpartition("#")[0] for name in names}:
        with suppress(OSError, ValueError):  # A text's name need not be a file's.
            if target.samefile(name):
                raise AatuiError(f"{path} is one of the inputs; write to another file.")


def encode(report: Report, format: str, job: Job | None = None) -> Iterable[bytes]:
    """The report in pieces, as "json", "csv" or "html"."""
    job = job or Job()
    writer = import_module(f"{__package__}.{format}.{_MODULES[type(report)]}")
    for piece in writer.write(report, job) if format == "html" else writer.write(report):
        job.check()
        yield piece
