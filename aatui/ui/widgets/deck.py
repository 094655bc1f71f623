"""Views that take turns on a small screen, and all show on a large one."""

from textual.containers import Container
from textual.widget import Widget

from aatui.ui.widgets.lines import Lines


class Deck(Container):
    def __init__(self, views: dict[str, Widget], *, id: str | None = None) -> None:
        super().__init__(*views.values(), id=id)
        self.views = views
        self._shown = next(iter(views.values()))
        self._hidden: set[Widget] = set()
        self._wide = False

    def arrange_views(self, *, wide: bool | None = None, focus: Widget | None = None) -> None:
        self._wide = self._wide if wide is None else wide
        offered = {name: view for name, view in self.views.items() if view not in self._hidden}
        if focus:
            held = (view for view in offered.values() if view in focus.ancestors_with_self)
            self._shown = next(held, self._shown)
        if self._shown in self._hidden:
            self._shown = next(iter(offered.values()))
        for view in self._hidden:
            view.display = False
        names = list(offered)
        for n, view in enumerate(offered.values()):
            view.display = self._wide or view is self._shown
            first = view if isinstance(view, Lines) else view.query(Lines).first()
            first.neighbours = ([], []) if self._wide else (names[:n], names[n + 1 :])
            first.repaint()

    def offer(self, view: Widget, offered: bool) -> None:
        (self._hidden.discard if offered else self._hidden.add)(view)
        view.set_class(not offered, "absent")
        self.arrange_views()
