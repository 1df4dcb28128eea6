"""The treemap as PNG: the SVG export, drawn by Qt."""

import os
import sys

from PySide6.QtCore import QBuffer, QByteArray
from PySide6.QtGui import QGuiApplication, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from searchgrove.files.writers.picture import svg_picture
from searchgrove.model import TopicTree

_SCALE = 2


def png_picture(tree: TopicTree) -> bytes:
    """Draw the treemap. This works on any thread of the window, and on the command line with no screen."""
    if QGuiApplication.instance() is None:
        # Text needs an application. Only Windows' and macOS's own platforms know their fonts.
        headless = sys.platform.startswith("linux") or "QT_QPA_PLATFORM" in os.environ
        QGuiApplication(["searchgrove", *(["-platform", "offscreen"] if headless else [])])
    drawing = QSvgRenderer(QByteArray(svg_picture(tree)))
    image = QImage(drawing.defaultSize() * _SCALE, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        drawing.render(painter)
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]  # the stub wants bytes, the call a string
    return bytes(buffer.data().data())
