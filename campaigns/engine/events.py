"""Events, which are the lines of the log, and who may read each."""

from enum import StrEnum
from typing import Any, Literal

from msgspec import Struct

from campaigns.engine.result_cards import ResultCard


class Audience(Struct, frozen=True, kw_only=True):
    warden: bool
    table: bool  # every player, the table screen and a report's readers
    characters: tuple[str, ...] = ()  # or only those who play these


EVERYONE = Audience(warden=True, table=True)
WARDEN = Audience(warden=True, table=False)
PLAYERS = Audience(warden=False, table=True)


def private_to(*characters: str) -> Audience:
    """The Warden, and those who play these characters."""
    return Audience(warden=True, table=False, characters=characters)


class Role(StrEnum):
    WARDEN = "warden"
    PLAYER = "player"
    SCREEN = "screen"


class Viewer(Struct, frozen=True):
    """Who is looking. A Warden viewing as a player has that player's characters, and never their seat."""

    role: Role
    seat: str = ""
    characters: tuple[str, ...] = ()

    @property
    def is_warden(self) -> bool:
        return self.role is Role.WARDEN

    def plays(self, *characters: str) -> bool:
        return any(character in self.characters for character in characters)

    def acts_for(self, *characters: str) -> bool:
        """The Warden acts for anyone, and a player for their own characters."""
        return self.is_warden or self.plays(*characters)

    def hears(self, audience: Audience) -> bool:
        return audience.warden if self.is_warden else audience.table or self.plays(*audience.characters)


# "heading" opens a round or a beat. "grave" marks a turning point, which a summary may quote.
Tone = Literal["", "heading", "slip", "good", "bad", "grave"]


class Event(Struct, frozen=True):
    audience: Audience
    text: str
    rule: str = ""  # "page#heading" in the rule pages
    tone: Tone = ""
    kind: str = ""  # for readers of the record, such as reports: "summary", "xp", "sale"
    data: dict[str, Any] = {}  # whoever may read the text may be given this too
    twin: bool = False  # the Warden's fuller version of a line that the table also heard
    card: ResultCard | None = None  # the same as data; a line without one is shown as its sentence


def half_secret(
    public: str,
    private: str,
    rule: str = "",
    tone: Tone = "",
    *,
    card: ResultCard | None = None,
    full_card: ResultCard | None = None,
) -> tuple[Event, ...]:
    """Two versions of a line: the players' without its hidden numbers, and the Warden's with them."""
    full_card = full_card or card
    if public == private and card == full_card:
        return (Event(EVERYONE, public, rule, tone, card=card),)
    return (
        Event(PLAYERS, public, rule, tone, card=card),
        Event(WARDEN, private, rule, tone, twin=True, card=full_card),
    )
