"""What the analyst sees before there are any pages."""

from PySide6.QtWidgets import QWidget

from searchgrove.translation import tr
from searchgrove.ui.common import plain
from searchgrove.ui.common.controls import STRETCH, column, push_button, row
from searchgrove.ui.ese.commands import Commands
from searchgrove.ui.ese.status import Status


def start_page(commands: Commands, status: Status) -> QWidget:
    about = tr(
        "Add the search pages of shops, as saved files or as addresses, or drop them on this window. "
        "They are grouped by what they sell, and you check and correct the groups."
    )
    adding = []
    for action in (commands.add_files, commands.add_folder, commands.add_addresses):
        adding.append(push_button(action.text(), action.trigger))
        adding[-1].setIcon(action.icon())
        adding[-1].setMinimumHeight(44)
    sample = push_button(tr("Try the sample: made-up shops of all six types"), commands.sample.trigger, "link")
    work = plain.label(role="heading")
    status.work_changed.connect(work.setText)
    middle = QWidget()
    middle.setFixedWidth(620)
    middle.setLayout(
        column(
            plain.label(tr("Group shops by what they sell"), "title"),
            plain.label(about, "muted", wrap=True),
            12,
            row(*adding, spacing=10),
            4,
            row(sample, STRETCH, push_button(commands.open.text(), commands.open.trigger, "link")),
            12,
            work,
            spacing=8,
        )
    )
    page = QWidget()
    page.setLayout(column(STRETCH, row(STRETCH, middle, STRETCH), STRETCH, 40))
    return page
