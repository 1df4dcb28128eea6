"""A program that starts WebEngine, loads one page and exits with 0 if that worked."""

import os

from searchgrove.browser.startup import prepare


def main() -> None:
    prepare()
    from PySide6.QtWebEngineCore import QWebEnginePage
    from PySide6.QtWebEngineWidgets import QWebEngineView  # noqa: F401  its libraries must load too
    from PySide6.QtWidgets import QApplication

    application = QApplication(["searchgrove"])
    page = QWebEnginePage()
    # Leaving at once skips a shutdown that is slow and proves nothing.
    page.loadFinished.connect(lambda loaded: os._exit(0 if loaded else 1))
    page.renderProcessTerminated.connect(lambda *_: os._exit(1))
    page.setHtml("<p>")
    application.exec()


if __name__ == "__main__":
    main()
