"""Recognises how a corpus is laid out, from the names of its files."""

import re
from functools import lru_cache

from aatui.engine.corpus.clean import author_name
from aatui.engine.corpus.document import Columns
from aatui.engine.corpus.files import File, printable
from aatui.engine.corpus.pan import pan_2012, pan_problem
from aatui.engine.corpus.plan import Plan
from aatui.engine.corpus.read import TABLES

# Such a folder, file name or table cell marks a questioned text, and is never a candidate.
NOT_AN_AUTHOR = frozenset({"unknown", "questioned", "disputed", "?", "<unk>"})
BY_CONTENT = "tables or e-mail"
_KNOWN = re.compile(r"known|primary_set|training_set|reference_set|(.*[\W\d_])?train(ing)?", re.I)
_QUESTIONED = re.compile(r"unknown|questioned|secondary_set|test_set|(.*[\W\d_])?test", re.I)
_SEPARATORS = {"_-_": "author_-_title", " - ": "Author - Title", "_": "Author_Title"}
_SELF_LABELLED = TABLES | {"eml", "mbox", "mbx"}


def recognise(files: list[File], columns: Columns) -> Plan:
    return pan_problem(files) or _two_sets(files, columns) or _one_set(files, columns)


def _folders(files: list[File]) -> set[str]:
    return {file.parts[0] for file in files if len(file.parts) > 1}


def _two_sets(files: list[File], columns: Columns) -> Plan | None:
    """`known/` with `unknown/`, or their like. What lies beside them is no part of the corpus."""
    folders = _folders(files)
    known = [name for name in folders if _KNOWN.fullmatch(name)]
    questioned = sorted(name for name in folders if _QUESTIONED.fullmatch(name))
    if folders == {"corpus"}:  # stylo's working folder
        known = ["corpus"]
    # On its own, a folder named Train may be an author's.
    if len(known) != 1 or ("train" in known[0].lower() and len(folders) > 1 and not questioned):
        return None
    inside = [File(path, parts[1:], why) for path, parts, why in files if parts[0] == known[0]]
    plan = _one_set(inside, columns)
    plan.layout += f" in {printable(known[0])}/"
    if questioned:
        plan.layout += f", with {' and '.join(printable(name) + '/' for name in questioned)}"
    plan.questioned += [file for file in files if file.parts[0] in questioned]
    return plan


def _one_set(files: list[File], columns: Columns) -> Plan:
    folders = _folders(files)
    loose = [file for file in files if len(file.parts) == 1]
    if folders & {"cur", "new"} and all(re.match(r"cur$|new$|\.", name) for name in folders):
        return Plan("a Maildir, by sender", [(file, None) for file in files])
    several = len({name for name in folders if name.lower() not in NOT_AN_AUTHOR}) > 1
    if several and 2 * len(loose) <= len(files):
        return _folder_per_author(files)
    plan = _manifest(files, loose, columns) or pan_2012(files) or _named_files(files, loose)
    if plan:
        return plan
    if several or 2 * len(loose) < len(files) or (folders and len(loose) == 1):
        return _folder_per_author(files)
    return Plan(BY_CONTENT, [(file, None) for file in files])


@lru_cache(maxsize=1024)
def _author(label: str) -> str | None:
    return author_name(printable(label))


def _folder_per_author(files: list[File]) -> Plan:
    plan = Plan("a folder per author")
    for file in files:
        if len(file.parts) == 1:
            plan.leave_out(file, "it is not inside an author's folder")
        elif file.parts[0].lower() in NOT_AN_AUTHOR:
            plan.questioned.append(file)
        else:
            plan.known.append((file, _author(file.parts[0])))
    return plan


def _named_files(files: list[File], loose: list[File]) -> Plan | None:
    texts = [file for file in loose if file.suffix not in _SELF_LABELLED]
    for separator, pattern in _SEPARATORS.items():
        if 2 * sum(separator in file.parts[0][1:] for file in texts) > max(len(texts), 2):
            plan = Plan(f"files named {pattern}")
            break
    else:
        return None
    for file in files:
        label, separated, _ = file.parts[0].partition(separator)
        if label.lower() in NOT_AN_AUTHOR:
            plan.questioned.append(file)
        elif separated and label and len(file.parts) == 1 and file.suffix not in TABLES:
            plan.known.append((file, _author(label)))
        else:
            plan.leave_out(file, f"it is not a text named as {pattern}")
    return plan


def _manifest(files: list[File], loose: list[File], columns: Columns) -> Plan | None:
    """A manifest on its own, or in a folder with the files that it lists."""
    for table in (file for file in loose if file.suffix in TABLES):
        from aatui.engine.corpus.manifest import read_manifest

        entries = read_manifest(table, columns, alone=len(files) == 1) or []
        found = sum(file.problem is None for file, _ in entries)
        # An answer key beside the corpus lists files too, but few of them.
        if entries and (len(files) == 1 or 2 * found > len(files) - 1):
            plan = Plan("a manifest of files")
            for file, author in entries:
                if author is None or author.lower() in NOT_AN_AUTHOR:
                    plan.questioned.append(file)
                else:
                    plan.known.append((file, author))
            return plan
    return None
