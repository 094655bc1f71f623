"""Options that several commands share. One that is not given is None, so a saved model's stands."""

import argparse
import math
from collections.abc import Callable, Mapping

from aatui.engine.attribution.settings import METHODS, Settings


def count(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 10 and int(text) > 0):
        raise argparse.ArgumentTypeError(f"{text} is not a whole number from 1 up")
    return int(text)


def gap(text: str) -> float:
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not 0 <= value <= 2:
        raise argparse.ArgumentTypeError(f"{text} is not a number from 0 to 2")
    return value


def path(text: str) -> str:
    """An empty path, as from an unset shell variable, would mean the whole current folder."""
    if not text:
        raise argparse.ArgumentTypeError("the path is empty")
    return text


def names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


def listing(methods: Mapping[str, str]) -> str:
    return "methods:\n" + "".join(f"  {name:9} {about}\n" for name, about in methods.items())


def add_method(parser: argparse.ArgumentParser, *, several: bool = False) -> None:
    group = parser.add_argument_group("method")
    add = group.add_argument
    if several:
        about = "give several, with commas or by repeating the option, to compare them"
        add("--method", dest="methods", action="extend", type=names, metavar="NAME", help=about)
    else:
        add("--method", choices=METHODS, metavar="NAME", help=f"default: {Settings.method}")
    either = group.add_mutually_exclusive_group().add_argument
    either("--closed", action="store_const", const=True, help="one of the candidates is the author")
    about = "the author may be none of them (the default)"
    either("--open", dest="closed", action="store_const", const=False, help=about)
    add("--impostors", type=path, metavar="PATH", help="texts by other people, for the open set")
    about = "switch a modality off; may be repeated"
    add("--without", action="extend", type=names, metavar="MODALITY", help=about)
    about = f"profile: a smaller gap between cosines votes 'unknown' ({Settings.threshold})"
    add("--threshold", type=gap, metavar="GAP", help=about)
    about = "profile: pick shares and threshold on the known texts"
    add("--tune", action="store_const", const=True, help=about)
    add_graph(add)


def add_graph(add: Callable[..., object]) -> None:
    about = f"graph: words taken from each author ({Settings.graph_words})"
    add("--graph-words", type=count, metavar="N", help=about)
    add_stop_words(add)


def add_stop_words(add: Callable[..., object]) -> None:
    about = "graph: keep stop words in the graphs"
    add("--graph-stop-words", action="store_const", const=True, help=about)


def add_columns(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("tables of texts (CSV, TSV, JSON Lines)").add_argument
    add("--author-column", metavar="NAME", help="the column of authors")
    add("--text-column", metavar="NAME", help="the column of texts")
    add("--name-column", metavar="NAME", help="the column that names each text")


def add_output(parser: argparse.ArgumentParser, formats: tuple[str, ...]) -> None:
    group = parser.add_argument_group("output")
    either = group.add_mutually_exclusive_group().add_argument
    either("--format", choices=formats, metavar="NAME", help=", ".join(formats))
    either("--json", dest="format", action="store_const", const="json", help="as --format json")
    about = "write here, not to stdout; the suffix chooses the format"
    group.add_argument("-o", "--output", type=path, metavar="FILE", help=about)
    add_force(group.add_argument)


def add_force(add: Callable[..., object]) -> None:
    add("--force", action="store_true", help="replace FILE if it exists")
    add("-v", "--verbose", action="store_true", help="list every notice about the corpus")
