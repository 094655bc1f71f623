"""The status line, and the sentences that several screens use."""

from rich.text import Text

from aatui.engine.attribution.settings import Settings
from aatui.reports.wording import counted
from aatui.ui.case import Case
from aatui.ui.desk import Desk
from aatui.ui.jobs import Jobs
from aatui.ui.look import ACCENT, FAINT, WARNING, hint, plain


def status(case: Case, jobs: Jobs, page: str) -> Text:
    for running in reversed(jobs.running.values()):
        unfinished = [p for p in list(running.stages.values()) if p.done < p.total]
        doing = f" {running.label}…"
        if unfinished:
            last = unfinished[-1]
            doing += f" {last.stage}" + (f" {last.done / last.total:.0%}" if last.total > 1 else "")
        away = running is jobs.running.get("train") and page != "training"
        return plain(doing, ACCENT) + hint(" · `2` shows it, `Ctrl+C` stops it" * away)
    if case.source is None or page == "cluster":
        return Text()
    if case.stale:
        return Text.assemble(
            (" The results predate your changes.", WARNING), hint(" `t` retrains.")
        )
    settings = case.training.settings
    line = plain(f" {method_and_set(settings)}", WARNING if settings.closed else FAINT)
    if case.notices and page != "corpus":
        line.append(" · ", FAINT).append(counted(len(case.notices), "notice"), WARNING)
        line.append(" (screen 1)", FAINT)
    return line


def method_and_set(settings: Settings) -> str:
    kind = "closed set" if settings.closed else "open set"
    off = f" · {len(settings.without)} off" if settings.without else ""
    return f"{settings.method}{off} · {kind}"


def nothing_open(desk: Desk) -> list[Text]:
    if desk.busy:
        return [hint(" Opening…")]
    return [hint(" Nothing is open yet. Press `1`, then `o` for your texts or `s` for the sample.")]


def no_results(desk: Desk) -> list[Text] | None:
    """What to do next, where a screen needs verdicts and there are none."""
    case = desk.case
    if case.run and case.run.entries:
        return None
    if desk.busy:
        return [hint(" The verdicts will appear here when training ends. `2` shows its progress.")]
    if case.source is None:
        return nothing_open(desk)
    if not case.questioned:
        return [hint(" There are no questioned texts. `p` pastes one; `1` then `u` opens files.")]
    return [hint(" There are no verdicts yet. Press `t` to train.")]
