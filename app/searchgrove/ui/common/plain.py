"""Labels, tooltips, menus and messages in which markup stays text. Qt would otherwise guess, and render it."""

import html
from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QInputDialog, QLabel, QMessageBox, QWidget

from searchgrove.translation import tr


def label(text: str = "", role: str = "", *, wrap: bool = False, selectable: bool = False) -> QLabel:
    """`role` is one of the theme's: "title", "heading", "section", "muted", "warning" or "error"."""
    made = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setText(text)
    made.setProperty("role", role)
    if selectable:
        made.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return made


def tooltip(*lines: str) -> str:
    """For `setToolTip` and the tooltip role. Empty lines are left out."""
    text = "<br>".join(html.escape(line).replace("\n", "<br>") for line in lines if line)
    return f"<qt>{text}</qt>" if text else ""


def menu_text(text: str, longest: int = 60) -> str:
    """For actions, buttons and tabs, where "&" would mark a shortcut."""
    return shortened(" ".join(text.split()), longest).replace("&", "&&")


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


def show_error(parent: QWidget | None, text: str) -> QMessageBox:
    return ask(parent, text, [(tr("Close"), None)], icon=QMessageBox.Icon.Warning)


def show_message(parent: QWidget | None, text: str) -> QMessageBox:
    return ask(parent, text, [(tr("Close"), None)], icon=QMessageBox.Icon.NoIcon)


def ask(
    parent: QWidget | None,
    text: str,
    answers: Sequence[tuple[str, Callable[[], object] | None]],
    *,
    icon: QMessageBox.Icon = QMessageBox.Icon.NoIcon,
) -> QMessageBox:
    """Returns at once; the chosen answer's function runs later. The first is the default, and Escape the last."""
    box = QMessageBox(icon, "Searchgrove", "", QMessageBox.StandardButton.NoButton, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    roles = [QMessageBox.ButtonRole.AcceptRole] * (len(answers) - 1) + [QMessageBox.ButtonRole.RejectRole]
    buttons = [box.addButton(name, role) for (name, _), role in zip(answers, roles, strict=True)]
    box.setDefaultButton(buttons[0])
    box.setEscapeButton(buttons[-1])

    def answered() -> None:
        chosen = box.clickedButton()
        if function := answers[buttons.index(chosen) if chosen in buttons else -1][1]:
            function()

    box.finished.connect(answered)
    box.open()
    return box


def ask_text(parent: QWidget, title: str, prompt: str, text: str, given: Callable[[str], object]) -> QInputDialog:
    """Returns at once; `given` receives the answer unless it is empty. `prompt` must be the program's own words."""
    dialog = QInputDialog(parent)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setWindowTitle(title)
    dialog.setLabelText(prompt)
    dialog.setTextValue(text)
    dialog.setOkButtonText(tr("OK"))
    dialog.setCancelButtonText(tr("Cancel"))
    dialog.resize(420, dialog.sizeHint().height())
    dialog.textValueSelected.connect(lambda answer: given(answer.strip()) if answer.strip() else None)
    dialog.open()
    return dialog
