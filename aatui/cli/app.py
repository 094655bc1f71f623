"""`aatui` without a command: the terminal app."""

import os
import sys
from argparse import Namespace
from difflib import get_close_matches

from aatui.cli.parsers import COMMANDS
from aatui.cli.streams import Messages
from aatui.engine.errors import AatuiError


def run(options: Namespace, messages: Messages) -> int:
    known = options.known
    if (
        known
        and not os.path.lexists(known)
        and (meant := get_close_matches(known, COMMANDS, 1, 0.75))
    ):
        raise AatuiError(f"{known} is neither a path nor a command; did you mean '{meant[0]}'?")
    if options.sample and known:
        raise AatuiError("--sample opens the sample corpus, so give no paths with it.")
    if (
        not (sys.stdin and sys.stdout and sys.stdin.isatty() and sys.stdout.isatty())
        or "-" in options.unknown
    ):
        raise AatuiError(
            "The app needs a terminal. In a script or a pipe, use 'aatui attribute KNOWN UNKNOWN' "
            "or another of the commands that 'aatui --help' lists."
        )

    from aatui.cli.settings import columns_of, saved_settings, settings_of
    from aatui.ui.app import run as run_app

    (settings,) = settings_of(options, saved_settings(known))
    return run_app(
        known,
        options.unknown,
        settings=settings,
        impostors=options.impostors,
        columns=columns_of(options),
        sample=options.sample,
    )
