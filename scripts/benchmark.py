"""Time every feature through the command, the Python API and the app, beside a peer.

    python scripts/benchmark.py --peer COMMAND --problem FOLDER... --documents FOLDER...

A problem folder holds `known/` and `unknown/`; a documents folder holds texts to cluster. The peer
takes aatui's own arguments: `attribute KNOWN UNKNOWN --closed --method delta --json`, and
`cluster DOCUMENT... --json`. Each run is a whole process, taken in turn with the peer's.
"""

import argparse
import compileall
import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmark_cases import AATUI, Case, attribution_cases, clustering_cases, format_cases
from benchmark_terminal import first_frame, key_delays

import aatui

MINIMAL_APP = """
from textual.app import App
from textual.widgets import Static
class Minimal(App):
    def compose(self): yield Static("sample")
Minimal().run()
"""


def measure(command: list[str]) -> tuple[float, float]:
    """Seconds and peak megabytes."""
    with tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        if status:
            errors.seek(0)
            sys.exit(f"{shlex.join(command)[:300]} failed:\n{errors.read().decode()[-2000:]}")
    return seconds, usage.ru_maxrss / 1024


def rows(case: Case, runs: int, wanted: str) -> Iterator[str]:
    commands = {i: c for i, c in case.commands.items() if re.search(wanted, f"{case.name} {i}")}
    if not commands:
        return
    if case.setup:
        measure(case.setup)
    turns = [[measure(c) for c in (case.peer, *commands.values())] for _ in range(runs)]
    peer, *ours = zip(*turns, strict=True)
    for interface, timings in zip(commands, ours, strict=True):
        ratio = median(mine[0] / theirs[0] for mine, theirs in zip(timings, peer, strict=True))
        seconds, memory = median(t[0] for t in timings), max(t[1] for t in timings)
        yield f"| {case.name} | {interface} | {seconds:.2f} | {ratio:.2f} | {memory:.0f} |"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--peer", type=shlex.split, required=True)
    parser.add_argument("--problem", type=Path, nargs="*", default=[])
    parser.add_argument("--documents", type=Path, nargs="*", default=[])
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--only", default="", help="a pattern for the job's name and interface")
    arguments = parser.parse_args()
    compileall.compile_dir(Path(aatui.__file__).parent, quiet=1)

    print("| Job | Interface | Seconds | ÷ peer | Peak MB |\n| --- | --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as scratch:
        cases = [
            case
            for problem in arguments.problem
            for make in (attribution_cases, format_cases)
            for case in make(problem, arguments.peer, Path(scratch))
        ]
        cases += [c for f in arguments.documents for c in clustering_cases(f, arguments.peer)]
        for case in cases:
            for row in rows(case, arguments.runs, arguments.only):
                print(row, flush=True)
    if re.search(arguments.only, "first frame"):
        commands = AATUI, [sys.executable, "-c", MINIMAL_APP]
        turns = [list(map(first_frame, commands)) for _ in range(arguments.runs)]
        seconds, ratio = median(t[0] for t in turns), median(t[0] / t[1] for t in turns)
        print(f"| first frame, against a minimal app | app | {seconds:.2f} | {ratio:.2f} | |")
    for problem in arguments.problem:
        if re.search(arguments.only, f"{problem.name}: keys"):
            command = [*AATUI, str(problem / "known"), str(problem / "unknown")]
            delays = [delay for _ in range(arguments.runs) for delay in key_delays(command)]
            figures = {
                "median": median,
                "95th percentile": lambda d: sorted(d)[len(d) * 19 // 20],
                "worst": max,
            }
            for name, figure in figures.items():
                print(f"| {problem.name}: keys, {name} | app | {figure(delays):.3f} | | |")


if __name__ == "__main__":
    main()
