"""Where other apps add to the journal. Each appends to these from its `register` module."""

from collections.abc import Callable, Iterable, Sequence

from campaigns.engine.events import Viewer
from campaigns.engine.pieces import Board
from campaigns.models import Campaign
from campaigns.table.live import Live

# Public sentences on how things stand as a session ends. They close its report and open the next session.
closing_words: list[Callable[[Campaign, Board], Iterable[str]]] = []

# Headings, each with its sentences, that this viewer may read on the page with this key.
page_facts: list[Callable[[Campaign, Board, Viewer, str], Iterable[tuple[str, Sequence[str]]]]] = []

# Called after a page is renamed or merged, for apps that keep its name on the board.
pages_renamed: list[Callable[[Live], None]] = []

# Called after a session is reopened, and so has taken in the one that followed it.
session_reopened: list[Callable[[Live], None]] = []

# What other apps do at named moments of the demo's two sessions, such as finding the loot.
demo_cues: dict[str, Callable[[Live], None]] = {}
