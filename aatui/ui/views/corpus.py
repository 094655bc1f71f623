"""What the corpus screen says about the case."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from rich.text import Text

from aatui.engine.corpus.document import Notice
from aatui.reports.wording import counted
from aatui.ui.case import Case
from aatui.ui.look import ERROR, FAINT, KEY, WARNING, fit, hint, plain

_WELCOME = """\
 aatui asks who wrote a text, given texts whose authors are known.

   `s`  Try the sample: four authors and six questioned texts
   `o`  Open the known texts: a folder per author, Author_Title files,
      a table, a PAN problem, e-mail or a saved model
   `u`  Open the questioned texts: a file or a folder
   `c`  Split one document by author, or group files, with no known texts

 `?` explains any screen, and `Ctrl+P` finds any command.
 Your files are never changed, and nothing leaves this machine."""


def welcome(case: Case) -> list[Text]:
    lines = [hint(_WELCOME)]
    if case.texts:
        lines += [Text(), hint(f" {counted(len(case.texts), 'questioned text')} open. Now `o`.")]
    return lines


def summary(case: Case, width: int) -> Text:
    """What is open, each with the key that changes it."""
    authors = len({document.author for document in case.training.known})
    known = f"{counted(authors, 'author')}, {counted(len(case.training.known), 'text')}"
    questioned = counted(len(case.questioned), "text") if case.texts or case.pasted else "none yet"
    lines = [
        _fact("o", "Known", known, case.known_path or "", width),
        _fact(" ", "Layout", case.source.corpus.layout if case.source else "", "", width),
        _fact("u", "Questioned", questioned, ", ".join(case.questioned_paths), width),
    ]
    if case.impostors:
        others = counted(len(case.impostors), "text")
        lines.append(_fact("i", "Impostors", others, case.impostor_path or "", width))
    return Text("\n").join(lines)


def _fact(key: str, label: str, fact: str, path: str, width: int) -> Text:
    line = Text.assemble((f" {key} ", KEY), (f"{label:<11}", "bold"), plain(fact), "  ")
    line.append(fit(plain(_homely(path), FAINT), width - line.cell_len, tail=True))
    return fit(line, width)


def _homely(path: str) -> str:
    return path.removeprefix(f"{Path.cwd()}/")


def notices(found: Sequence[Notice], checked: bool, folder: str) -> Iterator[Text]:
    """`folder` is left off the paths."""
    if not checked:
        yield Text("The checks have yet to finish.", FAINT)
    elif not found:
        yield Text("The checks found nothing wrong.", FAINT)
    for notice in found:
        grave = notice.kind in ("questioned-known", "two-authors", "too-few-authors")
        yield Text.assemble(
            ("! ", ERROR if grave else WARNING), plain(notice.message.replace(folder, ""))
        )
    for notice in found:
        if len(notice.groups) > 1:
            yield Text()
            yield plain(notice.message.partition(":")[0], "bold")
            for group in notice.groups:
                yield plain("  " + ", ".join(name.removeprefix(folder) for name in group))
