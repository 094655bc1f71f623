"""The layouts of the PAN shared tasks."""

import re

from aatui.engine.corpus.clean import author_name, decode
from aatui.engine.corpus.document import Notice, Unusable
from aatui.engine.corpus.files import File, printable, read_bytes
from aatui.engine.corpus.plan import Plan
from aatui.engine.errors import AatuiError

_NAME_2012 = re.compile(r"12([A-Z])(?:train([A-Z])|test)\d+\.txt", re.IGNORECASE)


def pan_problem(files: list[File]) -> Plan | None:
    """A folder described by `problem-info.json` (2018, 2019) or `meta-file.json`."""
    top = {file.parts[0].lower(): file for file in files if len(file.parts) == 1}
    info = top.get("problem-info.json") or top.get("meta-file.json")
    if info is None:
        for file in files:
            if file.parts[1:] in (("problem-info.json",), ("meta-file.json",)):
                problem = file.name.removesuffix(file.parts[1])
                raise AatuiError(f"This is a collection of PAN problems; choose one: {problem}")
        return None
    candidates, unknown = _description(info)
    plan = Plan("a PAN problem")
    found = set()
    for file in files:
        folder = author_name(printable(file.parts[0]))
        if folder == unknown:
            plan.questioned.append(file)
        elif folder in candidates:
            plan.known.append((file, folder))
            found.add(folder)
        elif len(file.parts) > 1:
            plan.leave_out(file, f"{info.parts[0]} does not list its folder")
    if missing := sorted(candidates - found):
        message = f"{info.name} lists candidates that have no texts: {', '.join(missing)}."
        plan.notices.append(Notice("missing-author", message))
    return plan


def _description(info: File) -> tuple[set[str], str | None]:
    import json

    try:
        fields = json.loads(decode(read_bytes(info)))
        names = (author_name(entry["author-name"]) for entry in fields["candidate-authors"])
        folder = fields.get("unknown-folder") or fields.get("folder") or "unknown"
        return {name for name in names if name}, author_name(folder.strip("./"))
    except Unusable as reason:
        raise AatuiError(f"Cannot use {info.name}: {reason}.") from None
    except json.JSONDecodeError as error:
        raise AatuiError(f"Line {error.lineno} of {info.name} is not valid JSON.") from None
    except (LookupError, TypeError, AttributeError, ValueError, RecursionError):
        raise AatuiError(f"{info.name} has no list of candidate-authors in PAN's form.") from None


def pan_2012(files: list[File]) -> Plan | None:
    """Files named as `12AtrainB1.txt`: problem A, author B. `12Atest01.txt` is questioned."""
    named = [(file, _NAME_2012.fullmatch(file.parts[-1])) for file in files]
    problems = {name[1].upper() for _, name in named if name and name[2]}
    if not problems or 2 * sum(name is not None for _, name in named) < len(files):
        return None
    plan = Plan("PAN 2012 file names")
    for file, name in named:
        if name is None:
            plan.leave_out(file, "it is not named as a PAN 2012 training or test text")
        elif name[2]:
            author = name[2] if len(problems) == 1 else f"{name[1]}-{name[2]}"
            plan.known.append((file, author.upper()))
        else:
            plan.questioned.append(file)
    if len(problems) > 1:
        message = (
            f"The folder holds problems {', '.join(sorted(problems))}, whose authors differ, "
            "so each author is named by problem and letter."
        )
        plan.notices.append(Notice("several-problems", message))
    return plan
