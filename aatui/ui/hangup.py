"""Ends the process when its terminal has gone, even where no SIGHUP arrives."""

import os
import select
import sys
import threading

_HUNG_UP = 129


def exit_on_hangup() -> None:
    def watch() -> None:
        poll = select.poll()
        poll.register(sys.stdin, 0)
        if any(events & (select.POLLHUP | select.POLLERR) for _, events in poll.poll()):
            # An orderly exit would wait for ever to write to the terminal.
            os._exit(_HUNG_UP)

    if hasattr(select, "poll"):
        threading.Thread(target=watch, name="hangup", daemon=True).start()
