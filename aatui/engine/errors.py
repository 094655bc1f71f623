"""The errors that a caller is meant to catch."""


class AatuiError(Exception):
    """A wrong call or unusable input. The message is one sentence for the user."""


class Cancelled(Exception):
    """The job was cancelled."""
