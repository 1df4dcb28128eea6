"""Ways for a test to act on a real WebEngine page, and on the dialogs around one."""

import json
from concurrent.futures import ThreadPoolExecutor

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMessageBox

WAIT = 20_000


def evaluate(qtbot, page, expression):
    answers = []
    page.runJavaScript(f"JSON.stringify({expression} ?? null)", 1, answers.append)
    qtbot.waitUntil(lambda: bool(answers), timeout=WAIT)
    return json.loads(answers[0]) if answers[0] else None


def wait_for(qtbot, page, expression):
    qtbot.waitUntil(lambda: bool(evaluate(qtbot, page, expression)), timeout=WAIT)


def click(qtbot, view, selector, until):
    """A real mouse click. It is repeated, since Chromium drops input that comes before its first frame."""
    element = f"document.querySelector({json.dumps(selector)})"
    wait_for(qtbot, view.page(), f"!!{element}")
    box = evaluate(qtbot, view.page(), f"{element}.getBoundingClientRect()")
    middle = QPoint(int(box["x"] + box["width"] / 2), int(box["y"] + box["height"] / 2)) * view.zoomFactor()
    for _ in range(15):
        qtbot.mouseClick(view.focusProxy(), Qt.MouseButton.LeftButton, pos=middle)
        for _ in range(25):
            qtbot.wait(20)
            if until():
                return
    raise AssertionError(f"clicking {selector} had no effect")


def on_thread(qtbot, function, *arguments, **keywords):
    """Runs a blocking call while the UI thread goes on."""
    pool = ThreadPoolExecutor(1)
    future = pool.submit(function, *arguments, **keywords)
    pool.shutdown(wait=False)
    qtbot.waitUntil(future.done, timeout=2 * WAIT)
    return future.result()


def shown(qtbot, parent, kind):
    qtbot.waitUntil(lambda: any(each.isVisible() for each in parent.findChildren(kind)), timeout=WAIT)
    return next(each for each in parent.findChildren(kind) if each.isVisible())


def reply(qtbot, parent, text):
    next(each for each in shown(qtbot, parent, QMessageBox).buttons() if each.text() == text).click()
