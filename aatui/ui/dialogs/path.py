"""A path, typed with completion or picked from a tree."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from textual.app import App
from textual.widget import Widget

from aatui.ui.dialogs.dialog import Dialog
from aatui.ui.keys import key
from aatui.ui.look import ERROR, plain
from aatui.ui.widgets.chrome import Note
from aatui.ui.widgets.field import Field
from aatui.ui.widgets.files import FileTree, listing


class PathDialog(Dialog):
    """The tree starts in the folder that holds `near`. A path to write need not exist."""

    DEFAULT_CLASSES = "large"
    BINDINGS = [  # noqa: RUF012
        key("enter", "choose", "Take this path", "Choose", priority=True),
        key("tab", "complete", "Complete the path", "Complete"),
        key("down", "browse", "Pick from the tree", "Browse", priority=True),
        key("up,k,shift+tab", "up", "Up", priority=True),
        key("l,right", "unfold", "Look inside this folder", "Unfold"),
        key("h,left", "fold", "Close this folder, or go up", "Fold or go up"),
    ]

    def __init__(
        self, title: str, near: str | None, chosen: Callable[[str], object], *, write: str = ""
    ) -> None:
        super().__init__()
        self._heading, self._chosen, self._write = plain(title, "bold"), chosen, write
        folder = str(Path(near).parent) if near else os.curdir
        start = "" if folder == os.curdir else folder.rstrip(os.sep) + os.sep
        self._note, self._tree = Note(self._heading), FileTree()
        self._field = Field(write or start, "Type a path; Tab completes it")
        self._field.suggested = True
        self._listed: str | None = None
        if write:
            self._tree.empty = " A new file."

    def body(self) -> Iterable[Widget]:
        return self._note, self._field, self._tree

    def on_mount(self) -> None:
        self.on_input_changed()

    def on_input_changed(self) -> None:
        if self._field.value != self._listed:
            self._listed = self._field.value
            self._note.show(self._heading)
            self._tree.complete(self._listed)

    async def open(self, app: App[Any], typed: str = "") -> None:
        """`typed` is the start of the path, where typing it is what opened this."""
        await super().open(app)
        if typed:
            self._put(typed)

    def _put(self, path: str) -> None:
        self._field.suggested = False
        self._field.put(path)
        self.on_input_changed()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("up", "unfold", "fold"):
            return self.focused is self._tree
        return action != "browse" or self.focused is self._field

    def action_complete(self) -> None:
        if self.focused is self._tree and self._tree.current:
            self._put(self._tree.current.path)
        elif found := listing(self._field.value):
            self._put(os.path.commonprefix([node.path for node in found]))  # noqa: RUF071
        self.set_focus(self._field)

    def action_browse(self) -> None:
        self.on_input_changed()
        self.set_focus(self._tree)

    def action_up(self) -> None:
        if self._tree.cursor:
            self._tree.action_move(-1)
        else:
            self.set_focus(self._field)

    def action_unfold(self) -> None:
        self._tree.unfold()

    def action_fold(self) -> None:
        if not self._tree.fold():
            folder = os.path.split(self._field.value)[0] or os.curdir
            here = Path(os.path.expanduser(folder)).resolve()  # noqa: PTH111
            self._put(str(here.parent).rstrip(os.sep) + os.sep)
            self._tree.find(lambda node: node.name == here.name + os.sep)

    async def action_choose(self) -> None:
        node = self._tree.current if self.focused is self._tree else None
        if node and node.folder and self._write:
            self._put(node.path + self._write)
            self.set_focus(self._field)
            return
        typed = node.path if node else self._field.value
        path = os.path.expanduser(typed)  # noqa: PTH111
        path = path if os.path.lexists(path) else path.strip().strip("'\"")
        if not path:
            self._complain("Type a path, or press ↓ to browse. This folder is '.'")
        elif not (self._write or os.path.lexists(path)):
            self._complain(f"{typed} does not exist.")
        else:
            # To the loader, "-" would mean the terminal itself.
            tidy = f"{os.curdir}{os.sep}-" if path == "-" else path.rstrip(os.sep) or path
            await self.finish(lambda: self._chosen(tidy))

    def _complain(self, sentence: str) -> None:
        self.on_input_changed()
        self._note.show(plain(sentence, ERROR))
