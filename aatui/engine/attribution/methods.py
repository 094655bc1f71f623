"""The table of attribution methods. Each is imported only when it is used."""

from importlib import import_module

from aatui.engine.attribution.method import Method
from aatui.engine.attribution.settings import METHODS
from aatui.engine.errors import AatuiError


def method_class(name: str) -> type[Method]:
    """The method `name` is the class `Name` in the module `name` of this package."""
    if name not in METHODS:
        raise AatuiError(f"There is no method called {name}; choose from {', '.join(METHODS)}.")
    method: type[Method] = getattr(import_module(f"{__package__}.{name}"), name.capitalize())
    return method
