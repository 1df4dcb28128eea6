"""Translates Qt's own menus and dialogs from our catalogue, since Qt ships no Romanian."""

from PySide6.QtCore import QCoreApplication, QTranslator

from searchgrove.translation import tr


class QtTexts(QTranslator):
    def install(self, wanted: bool) -> None:
        QCoreApplication.removeTranslator(self)
        if wanted:
            self._texts = _texts()
            QCoreApplication.installTranslator(self)

    def isEmpty(self) -> bool:
        return False

    def translate(self, context: str, text: str, disambiguation: str | None = None, n: int = -1) -> str:
        # None becomes Qt's null string, which alone means "no translation".
        return self._texts.get(text.replace("&", ""))  # type: ignore[return-value]


def _texts() -> dict[str, str]:
    return {
        "OK": tr("OK"),
        "Cancel": tr("Cancel"),
        "Close": tr("Close"),
        "Open": tr("Open"),
        "Save": tr("Save"),
        "Yes": tr("Yes"),
        "No": tr("No"),
        "Choose": tr("Choose"),
        "Undo": tr("Undo"),
        "Redo": tr("Redo"),
        "Cut": tr("Cut"),
        "Copy": tr("Copy"),
        "Paste": tr("Paste"),
        "Delete": tr("Delete"),
        "Select All": tr("Select all"),
        "Close Tab": tr("Close tab"),
        "Look in:": tr("Look in:"),
        "File name:": tr("File name:"),
        "Files of type:": tr("Files of type:"),
        "Directory:": tr("Folder:"),
        "Name": tr("Name"),
        "Size": tr("Size"),
        "Type": tr("Type"),
        "Date Modified": tr("Modified"),
        "%1 already exists.\nDo you want to replace it?": tr("%1 already exists. Replace it?"),
    }
