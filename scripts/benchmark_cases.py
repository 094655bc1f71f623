"""The jobs that the benchmark times, as a command line for each interface."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from benchmark_formats import WRITERS

from aatui.engine.attribution.settings import METHODS
from aatui.engine.clustering.settings import METHODS as CLUSTERING_METHODS

AATUI = [sys.executable, "-m", "aatui"]
IMPORTS = [sys.executable, "-c", "import numpy, scipy.sparse, rich.table"]


@dataclass(frozen=True)
class Case:
    name: str
    commands: dict[str, list[str]]  # by interface
    peer: list[str]
    setup: list[str] = field(default_factory=list)


def script(name: str, *arguments: str) -> list[str]:
    return [sys.executable, str(Path(__file__).with_name(f"{name}.py")), *arguments]


def everywhere(command: list[str], *job: str) -> dict[str, list[str]]:
    """`job` is a feature, a method and paths, as the two driver scripts take them."""
    return {
        "command": [*AATUI, *command],
        "Python": script("benchmark_python", *job),
        "app": script("benchmark_app", *job),
    }


def attribution_cases(problem: Path, peer: list[str], scratch: Path) -> Iterator[Case]:
    known, unknown = str(problem / "known"), str(problem / "unknown")
    one, model = str(min((problem / "unknown").iterdir())), str(scratch / "model.aatui")
    delta = [*peer, "attribute", known, unknown, "--closed", "--method", "delta", "--json"]
    for method in METHODS:
        command = ["attribute", known, unknown, "--closed", "--method", method, "--json"]
        commands = everywhere(command, "attribute", method, known, unknown)
        yield Case(f"{problem.name}: attribute {method}", commands, delta)
    train = ["train", known, "--output", model, "--force"]
    jobs = {
        "evaluate": (["evaluate", known, "--json"], "evaluate", known),
        "evidence": (["attribute", known, one, "--explain"], "evidence", known, one),
        "train": (train, "write", known, one, model),
    }
    for suffix in ("json", "csv", "html"):
        report = str(scratch / f"report.{suffix}")
        command = ["attribute", known, unknown, "--output", report, "--force"]
        jobs[f"{suffix} report"] = (command, "write", known, unknown, report)
    for name, (command, feature, *paths) in jobs.items():
        commands = everywhere(command, feature, "ensemble", *paths)
        yield Case(f"{problem.name}: {name}", commands, delta)
    commands = everywhere(["attribute", model, one], "attribute", "ensemble", model, one)
    yield Case(f"{problem.name}: load, against imports", commands, IMPORTS, [*AATUI, *train])


def format_cases(problem: Path, peer: list[str], scratch: Path) -> Iterator[Case]:
    """The questioned texts in each format. The peer reads the plain ones."""
    known, unknown = str(problem / "known"), str(problem / "unknown")
    delta = [*peer, "attribute", known, unknown, "--closed", "--method", "delta", "--json"]
    for suffix in WRITERS:
        folder = str(scratch / f"{problem.name}-{suffix}")
        command = ["attribute", known, folder, "--closed", "--json"]
        commands = everywhere(command, "attribute", "ensemble", known, folder)
        setup = script("benchmark_formats", suffix, unknown, folder)
        yield Case(f"{problem.name}: format {suffix}", commands, delta, setup)


def clustering_cases(folder: Path, peer: list[str]) -> Iterator[Case]:
    paths = sorted(map(str, folder.glob("*.txt")))
    for method in CLUSTERING_METHODS:
        for name, chosen in (("one", paths[:1]), ("all", paths)):
            command = ["cluster", *chosen, "--json"]
            commands = everywhere([*command, "--method", method], "cluster", method, *chosen)
            if len(chosen) > 1:
                del commands["app"]  # It opens one document at a time.
            yield Case(f"{folder.name}: cluster {name}, {method}", commands, [*peer, *command])
