"""What outlasts a window: the open searches, the theme, the language, and the way out."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QLocale, QObject
from PySide6.QtWidgets import QApplication
from shiboken6 import isValid

from searchgrove.errors import SearchgroveError
from searchgrove.options import Options
from searchgrove.store.settings import Settings
from searchgrove.translation import INTERFACE_LANGUAGES, set_interface_language, tr
from searchgrove.ui.common import plain
from searchgrove.ui.common.qt_texts import QtTexts
from searchgrove.ui.common.theme import apply_theme
from searchgrove.ui.runtime.background import finish_queue, in_order
from searchgrove.ui.runtime.worker import Worker
from searchgrove.ui.search.state.workspace import Workspace
from searchgrove.ui.search.window import MainWindow

if TYPE_CHECKING:
    from searchgrove.ui.engines.browsers import EngineBrowsers
    from searchgrove.ui.ese.window import EseWindow

_THEME, _LANGUAGE, _LAYOUT = "window.theme", "window.language", "window.layout"


class Shell(QObject):
    def __init__(
        self, application: QApplication, settings: Settings, given: Mapping[str, object] | None = None
    ) -> None:
        super().__init__()
        self._application, self._settings = application, settings
        self._qt_texts = QtTexts(self)
        self._closed = False
        # About the program rather than one search.
        self.warnings: list[str] = []
        self.dismissed: set[str] = set()
        self.ese: EseWindow | None = None
        self.theme: str = settings.get(_THEME, "system")
        wanted = (settings.get(_LANGUAGE, ""), QLocale.system().name()[:2], "en")
        self._speak(next(code for code in wanted if code in INTERFACE_LANGUAGES))
        self._apply_theme()
        application.styleHints().colorSchemeChanged.connect(self._apply_theme)
        self.workspace = Workspace(self, settings, self._make_browsers, self._choose_columns, given or {})
        self.workspace.keeper.failed.connect(lambda text: plain.show_error(self.window, text))
        self.window: MainWindow = MainWindow(self)
        self.window.restore_layout(settings.get(_LAYOUT, {}))

    def open(self, paths: Sequence[str]) -> None:
        projects = [path for path in paths if path.lower().endswith(".sgese")]
        if projects:
            self.show_ese(projects)
        self.window.files.open([path for path in paths if path not in projects])

    def show_ese(self, paths: Sequence[str] = ()) -> None:
        from searchgrove.ui.ese.window import EseWindow

        if self.ese is None or not isValid(self.ese) or not self.ese.isVisible():
            self.ese = EseWindow()
        self.ese.show()
        self.ese.raise_()
        self.ese.activateWindow()
        if paths:
            self.ese.add_paths(list(paths))

    def set_theme(self, theme: str) -> None:
        self.theme = theme
        self._apply_theme()
        in_order(self, self._settings.set, _THEME, theme)

    def set_language(self, language: str) -> None:
        """The searches stay; the window is made anew around them."""
        if language == self.language:
            return
        self._speak(language)
        in_order(self, self._settings.set, _LANGUAGE, language)
        old, self.window = self.window, MainWindow(self)
        self.window.restore_layout(old.layout_state())
        self.window.show()
        self.workspace.changed.disconnect(old.refresh)
        old.close()
        old.deleteLater()
        for search in self.workspace.searches():
            search.arranger.start_over()

    def let_close(self, window: MainWindow) -> bool:
        """Unsaved work is kept for the next start, so there is nothing to ask unless that fails."""
        if window is not self.window or self._closed:
            return True
        try:
            self.workspace.keeper.close()
        except SearchgroveError as error:
            text = tr("Your unsaved work cannot be kept for next time. {cause}", cause=error)
            plain.ask(window, text, [(tr("Quit anyway"), self._quit_anyway), (tr("Cancel"), None)])
            return False
        self._finish()
        return True

    def _quit_anyway(self) -> None:
        self._finish()
        self.window.close()

    def _finish(self) -> None:
        self._closed = True
        self.workspace.changed.disconnect(self.window.refresh)
        self.workspace.close()
        in_order(self, self._settings.set, _LAYOUT, self.window.layout_state())
        finish_queue()

    def _speak(self, language: str) -> None:
        self.language = Worker.interface_language = language
        set_interface_language(language)
        QLocale.setDefault(QLocale.system() if QLocale.system().name().startswith(language) else QLocale(language))
        self._qt_texts.install(language != "en")

    def _apply_theme(self) -> None:
        apply_theme(self._application, self.theme)

    def _make_browsers(self) -> "EngineBrowsers":
        from searchgrove.ui.engines.browsers import EngineBrowsers

        browsers = EngineBrowsers()
        browsers.setParent(self)
        browsers.unavailable.connect(self._warn)
        return browsers

    def _warn(self, text: str) -> None:
        self.warnings.append(text)
        self.workspace.changed.emit()

    def _choose_columns(self, path: str, options: Options, done: Callable[[Options], None]) -> None:
        from searchgrove.ui.search.dialogs.mapping import ask_for_columns

        ask_for_columns(self.window, path, options, done=done)
