from campaigns import registry
from campaigns.engine.events import Role
from campaigns.journal import actions, notes, panels, visits  # noqa: F401 (importing `actions` registers its commands)
from campaigns.journal.demo import story
from campaigns.journal.pieces import Plot
from campaigns.registry import Dialog, Link, Panel

registry.add_pieces(Plot)
registry.after_undo.append(visits.take_back)
registry.secret_keepers.append(notes.secret_authors)

registry.add_panel(
    Panel(
        key="journal",
        template="journal/panels/note_box.html",
        build=panels.note_box,
        slots={Role.WARDEN: "right", Role.PLAYER: "tab"},
        order=55,
        title="Journal",
    )
)
registry.add_panel(
    Panel(
        key="previously",
        template="journal/panels/previously.html",
        build=panels.previously,
        slots={Role.WARDEN: "main", Role.PLAYER: "main"},
        order=60,
    )
)
registry.add_dialog(Dialog(key="close_thread", template="journal/panels/closing.html", build=panels.closing))
registry.add_live_file("css/notes.css")
registry.add_live_file("js/journal/note_box.js")

registry.add_link(Link(title="Journal", url_name="journal", order=10, players=True))
registry.add_link(Link(title="Sessions and reports", url_name="sessions", order=12, players=True))

registry.add_demo_part("folk", story.play, order=50)
