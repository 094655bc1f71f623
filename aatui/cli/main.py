"""The entry point: picks the command, and turns every failure into a sentence and an exit code."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from aatui.cli.parsers import COMMANDS, parser_for
from aatui.cli.startup import defer_numpy_extras, tune_interpreter
from aatui.cli.streams import Messages
from aatui.engine.errors import AatuiError, Cancelled
from aatui.engine.output import OutputExists

FAILED, UNUSABLE, INTERRUPTED = 1, 2, 130


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    command = words.pop(0) if words and words[0] in COMMANDS else "app"
    options = parser_for(command).parse_intermixed_args(words)
    messages = Messages(verbose=getattr(options, "verbose", False))
    tune_interpreter()
    try:
        if command != "app":  # The app's first frame must not wait for NumPy.
            defer_numpy_extras()
        code: int = import_module(f"aatui.cli.{command}").run(options, messages)
    except OutputExists as error:
        messages.say(f"{error.path} already exists; give --force to replace it.")
        return UNUSABLE
    except AatuiError as error:
        messages.say(str(error))
        return UNUSABLE
    except (KeyboardInterrupt, Cancelled):
        messages.job.cancel()
        messages.say("Interrupted.")
        return INTERRUPTED
    except MemoryError:
        messages.say("There is not enough memory for this job.")
        return FAILED
    except Exception as error:
        if os.environ.get("AATUI_DEBUG"):
            raise
        _report_fault(error, messages)
        return FAILED
    finally:
        messages.clear()
    return code


def _report_fault(error: Exception, messages: Messages) -> None:
    """Says where it happened, and leaves out the error's message, which may quote a text."""
    import traceback

    messages.say(f"An unexpected {type(error).__name__} stopped the job. This is a fault in aatui:")
    for frame in traceback.extract_tb(error.__traceback__):
        place = Path(*Path(frame.filename).parts[-3:])
        messages.say(f"  {place}, line {frame.lineno}, in {frame.name}")
    messages.say("Set AATUI_DEBUG=1 for the full error, which may quote your texts.")
