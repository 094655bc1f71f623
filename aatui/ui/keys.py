"""Key bindings that carry their own footer label and line of help."""

from dataclasses import dataclass
from typing import Any

from textual import events
from textual.binding import Binding
from textual.dom import DOMNode
from textual.keys import key_to_character
from textual.screen import Screen

_NAMES = {"escape": "Esc", "up": "↑", "down": "↓", "left": "←", "right": "→", "space": "Space"}
_NAMES |= {"slash": "/", "plus": "+", "minus": "-", "pagedown": "PgDn", "pageup": "PgUp"}
_MOVES = ("move(", "page(", "end(", "across(", "pane(+", "pane(-", "back")


def key(
    keys: str, action: str, meaning: str, label: str = "", *, priority: bool = False
) -> Binding:
    """Only a key with a `label` appears in the footer."""
    return Binding(keys, action, label, show=bool(label), tooltip=meaning, priority=priority)


class Typed:
    """A widget that takes typing. The app hands it each character as it arrives."""

    def typed_by(self, event: events.Key) -> str | None:
        return event.character if event.is_printable else None

    def type_in(self, text: str) -> None:
        raise NotImplementedError


@dataclass(frozen=True)
class Command:
    keys: list[str]
    binding: Binding
    node: DOMNode

    @property
    def moves(self) -> bool:
        return not self.binding.show and self.binding.action.startswith(_MOVES)


def commands(screen: Screen[Any]) -> list[Command]:
    """What can be done on this screen now, nearest to the focus first and mere movement last."""
    found: dict[tuple[DOMNode, str], Command] = {}
    for node, binding, enabled, meaning in screen.active_bindings.values():
        if enabled and meaning:
            command = found.setdefault((node, binding.action), Command([], binding, node))
            command.keys.append(_name(binding.key))
    return sorted(found.values(), key=lambda command: command.moves)


def _name(pressed: str) -> str:
    if pressed in _NAMES:
        return _NAMES[pressed]
    character = key_to_character(pressed)
    return character if character and character.isprintable() else pressed.title()
