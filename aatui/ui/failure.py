"""What to say of an error."""

import traceback
from pathlib import Path

from aatui.engine.errors import AatuiError, WrongSettings

# The engine names the commands' options, which the app does not have.
_OPTIONS = {
    "give --closed": "tick 'closed set'",
    "--closed": "'closed set' ticked",
    "--impostors PATH": "impostors",
    "leave out --tune": "untick 'tune'",
}


def describe(error: BaseException) -> str:
    """An unexpected error's own message may quote the user's texts, so it is never shown."""
    if isinstance(error, AatuiError):
        message = str(error)
        for option, words in _OPTIONS.items() if isinstance(error, WrongSettings) else ():
            message = message.replace(option, words)
        return message
    if isinstance(error, MemoryError):
        return "There is not enough memory for this."
    frames = traceback.extract_tb(error.__traceback__)
    package = Path(__file__).parents[1]
    own = [frame for frame in frames if Path(frame.filename).is_relative_to(package)] or frames
    place = f" at {Path(own[-1].filename).name}:{own[-1].lineno}" if own else ""
    return f"aatui met a fault of its own ({type(error).__name__}{place})."
