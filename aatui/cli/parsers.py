"""The arguments and the help of each command."""

import argparse
from collections.abc import Callable
from typing import NoReturn

from aatui import __version__
from aatui.cli import options
from aatui.cli.options import count, path
from aatui.engine.attribution.settings import METHODS
from aatui.engine.clustering.settings import METHODS as CLUSTER_METHODS
from aatui.reports.display import literal

COMMANDS = {
    "attribute": "say who wrote each questioned text",
    "cluster": "group a document's paragraphs, or whole files, by author",
    "evaluate": "measure how far a method can be trusted on a corpus",
    "train": "save a model, which then serves as KNOWN",
    "substructures": "list the word-graph patterns that best compress each author",
}
_KNOWN = "texts by known authors, such as a folder per author; or a saved model"
_UNKNOWN = "questioned files or folders"


class _Parser(argparse.ArgumentParser):
    def __init__(self, command: str, usage: str, examples: str, more: str = "") -> None:
        about = COMMANDS.get(command, "who wrote this? Without a command, opens the terminal app")
        lines = "".join(f"  aatui {line.strip()}\n" for line in examples.strip().splitlines())
        super().__init__(
            f"aatui {command}".strip(),
            f"%(prog)s {usage}",
            f"{about[0].upper()}{about[1:]}.",
            f"{more}\nexamples:\n{lines}".lstrip(),
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {literal(message)}. See '{self.prog} --help'.\n")


def parser_for(command: str) -> argparse.ArgumentParser:
    parser = _BUILDERS[command]()
    options.add_columns(parser)
    return parser


def _app() -> _Parser:
    commands = "".join(f"  {name:14} {about}\n" for name, about in COMMANDS.items())
    parser = _Parser(
        "",
        "[KNOWN [UNKNOWN...]] [options]\n       aatui COMMAND ...",
        """--sample                     try the app on the sample corpus
           known/ unknown/              train at once and open the results
           attribute known/ letter.txt  the same without the app
           attribute --help             a command's options""",
        f"commands:\n{commands}",
    )
    add = parser.add_argument
    add("known", nargs="?", type=path, metavar="KNOWN", help=_KNOWN)
    add("unknown", nargs="*", type=path, metavar="UNKNOWN", help=_UNKNOWN)
    add("--sample", action="store_true", help="open the sample corpus")
    add("--version", action="version", version=f"aatui {__version__}")
    options.add_method(parser)
    return parser


def _attribute() -> _Parser:
    parser = _Parser(
        "attribute",
        "KNOWN [UNKNOWN...] [options]",
        """attribute known/ unknown/
           attribute known/ letter.txt --explain --rival clerk
           attribute known/ unknown/ --closed --method delta --top 3 --json
           attribute known/ unknown/ --output report.html
           attribute model.aatui - < letter.txt""",
        options.listing(METHODS),
    )
    add = parser.add_argument
    add("known", type=path, metavar="KNOWN", help=_KNOWN)
    about = f"{_UNKNOWN}, or - for stdin; not needed where KNOWN holds them too"
    add("unknown", nargs="*", default=[], type=path, metavar="UNKNOWN", help=about)
    add("--top", type=count, metavar="N", help="list the best N candidates for each text")
    add("--explain", action="store_true", help="show the scores and evidence behind each verdict")
    add("--rival", metavar="NAME", help="explain against this author, not the runner-up")
    options.add_method(parser)
    options.add_output(parser, ("table", "json", "csv", "html", "pan"))
    return parser


def _cluster() -> _Parser:
    parser = _Parser(
        "cluster",
        "DOCUMENT... [options]",
        """cluster essay.txt
           cluster essay.txt --authors 2 --method lexical --json
           cluster essay.txt --known known/
           cluster --documents letters/""",
        options.listing(CLUSTER_METHODS),
    )
    add = parser.add_argument
    add("paths", nargs="+", type=path, metavar="DOCUMENT", help="files or folders, or - for stdin")
    add("--documents", action="store_true", help="group whole files, and draw their tree")
    add("--authors", type=count, metavar="K", help="the number of authors (default: find it)")
    add("--method", choices=CLUSTER_METHODS, default="style", metavar="NAME", help="default: style")
    add("--known", type=path, metavar="KNOWN", help="attribute each cluster against these authors")
    about = "with --known: each cluster is by one of them"
    add("--closed", action="store_const", const=True, help=about)
    add("--explain", action="store_true", help="list the features that set each cluster apart")
    options.add_output(parser, ("table", "json", "csv", "html"))
    return parser


def _evaluate() -> _Parser:
    parser = _Parser(
        "evaluate",
        "KNOWN [UNKNOWN... --answers KEY] [options]",
        """evaluate known/
           evaluate known/ --closed --method ensemble,profile,delta
           evaluate known/ unknown/ --answers answers.csv""",
        options.listing(METHODS),
    )
    add = parser.add_argument
    add("known", type=path, metavar="KNOWN", help=_KNOWN)
    add("unknown", nargs="*", default=[], type=path, metavar="UNKNOWN", help=_UNKNOWN)
    about = "score the questioned texts against this answer key, and do not cross-validate"
    add("--answers", type=path, metavar="KEY", help=about)
    options.add_method(parser, several=True)
    options.add_output(parser, ("table", "json", "csv", "html"))
    return parser


def _train() -> _Parser:
    parser = _Parser(
        "train",
        "KNOWN --output FILE [options]",
        """train known/ --output model.aatui
           attribute model.aatui letter.txt""",
        options.listing(METHODS),
    )
    add = parser.add_argument
    add("known", type=path, metavar="KNOWN", help=_KNOWN)
    about = "the model file, which contains the known texts"
    add("-o", "--output", required=True, type=path, metavar="FILE", help=about)
    options.add_force(add)
    options.add_method(parser)
    return parser


def _substructures() -> _Parser:
    parser = _Parser(
        "substructures",
        "KNOWN [options]",
        """substructures known/
           substructures known/ --author clerk --top 3
           substructures known/ --output patterns.graphml""",
    )
    add = parser.add_argument
    add("known", type=path, metavar="KNOWN", help=_KNOWN)
    add("--author", action="append", metavar="NAME", help="only this author; may be repeated")
    add("--top", type=count, default=5, metavar="N", help="how many for each author (5)")
    options.add_stop_words(add)
    options.add_output(parser, ("table", "json", "graphml"))
    return parser


_BUILDERS: dict[str, Callable[[], _Parser]] = {
    "app": _app,
    "attribute": _attribute,
    "cluster": _cluster,
    "evaluate": _evaluate,
    "train": _train,
    "substructures": _substructures,
}
