"""What a campaign has chosen where the rules leave a choice."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from campaigns.engine.refusal import Refused
from campaigns.engine.words import listed


class Setting(Struct, frozen=True):
    """One house rule that a Warden can choose."""

    key: str
    title: str
    choices: dict[str, str]  # value to meaning; the first is the default
    rule: str = ""  # its place in the rule pages

    @property
    def default(self) -> str:
        return next(iter(self.choices))


class Row(Struct, frozen=True):
    """One line of a table that is rolled on. `low` and `high` are faces of the die, counted from 1."""

    low: int
    high: int
    text: str


class HouseRules(Struct, frozen=True):
    chosen: dict[str, str] = {}
    tables: dict[str, tuple[Row, ...]] = {}

    def __getitem__(self, setting: Setting) -> str:
        return self.chosen.get(setting.key, setting.default)

    def __hash__(self) -> int:
        return hash((frozenset(self.chosen.items()), frozenset(self.tables.items())))

    def row(self, table: str, face: int, otherwise: Iterable[Row] = ()) -> str:
        """The text for a roll on the Warden's own table, or on `otherwise` if they gave none."""
        rows = self.tables.get(table, otherwise)
        return next((row.text for row in rows if row.low <= face <= row.high), "")


def read_house_rules(given: Mapping[str, object], settings: Iterable[Setting]) -> HouseRules:
    known = {setting.key: setting for setting in settings}
    for key, value in given.items():
        if key not in known:
            raise Refused(f"`{key}` is not a house rule here. Known: {listed(known) or 'none'}.", key)
        if str(value) not in known[key].choices:
            raise Refused(f"`{key}` can be {listed(known[key].choices, 'or')}, not {value}.", key)
    return HouseRules({key: str(value) for key, value in given.items()})
