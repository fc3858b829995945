"""The console's tools: every app's `Tool`s, in their groups."""

from functools import cache

from msgspec import Struct

from campaigns.engine.events import Viewer
from campaigns.table import registry
from campaigns.table.plugins import Tool, ToolGroup
from campaigns.table.state import TableState


class ToolButton(Struct, frozen=True):
    dialog: str
    label: str
    shortcut: str
    applies: bool
    note: str


@cache
def _groups(system: str, folded: bool) -> list[tuple[str, list[Tool]]]:
    ordered = sorted(registry.for_game(Tool, system), key=lambda tool: (tool.order, tool.key))
    return [
        (group.value, members)
        for group in ToolGroup
        if (members := [tool for tool in ordered if tool.group is group and tool.folded == folded])
    ]


def _button(state: TableState, tool: Tool) -> ToolButton:
    applies = tool.applies(state)
    return ToolButton(tool.key, tool.label, tool.shortcut, applies, tool.note(state) if applies else "")


def tools(state: TableState, viewer: Viewer) -> object:
    return {
        place: [
            (name, [_button(state, tool) for tool in members])
            for name, members in _groups(state.system.key, folded)
        ]
        for place, folded in (("shown", False), ("folded", True))
    }
