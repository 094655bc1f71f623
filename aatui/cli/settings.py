"""From a command's options to the engine's settings."""

import os
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import fields, replace
from typing import TYPE_CHECKING, Any

from aatui.engine.attribution.settings import Settings
from aatui.engine.errors import AatuiError

if TYPE_CHECKING:
    from aatui.engine.corpus.load import Columns

# The settings that only one method reads.
_OWNERS = {
    "threshold": "profile",
    "tune": "profile",
    "graph_words": "graph",
    "graph_stop_words": "graph",
}


def saved_settings(known: str | None) -> Settings:
    """A saved model's settings, or the defaults. A folder costs no import of the engine."""
    if known is None or os.path.isdir(known):  # noqa: PTH112 (Path.is_dir can raise)
        return Settings()
    from aatui.engine.storage.file import is_model_file, read_settings

    return read_settings(known) if is_model_file(known) else Settings()


def columns_of(options: Namespace) -> "Columns | None":
    names = options.author_column, options.text_column, options.name_column
    if not any(names):
        return None
    from aatui.engine.corpus.load import Columns

    return Columns(*names)


def settings_of(options: Namespace, base: Settings, methods: Sequence[str] = ()) -> list[Settings]:
    """`base` with whatever the options give, for each of `methods` or else for the one method."""
    given: dict[str, Any] = {f.name: getattr(options, f.name, None) for f in fields(Settings)}
    given = {name: value for name, value in given.items() if value is not None}
    method = given.pop("method", base.method)
    methods = methods or [method]
    for name, owner in _OWNERS.items():
        if name in given and owner not in methods:
            raise AatuiError(f"--{name.replace('_', '-')} applies only to --method {owner}.")
    if "tune" in given and "threshold" in given:
        raise AatuiError("--tune picks the threshold itself; give only one of the two options.")
    if "threshold" in given:
        given["tune"] = False
    if "without" in given:
        given["without"] = tuple(dict.fromkeys(given["without"]))
    return [
        replace(base if m == base.method else Settings(m, base.closed), **given) for m in methods
    ]
