from campaigns.table.changing import changing
from campaigns.table.seating import add_character
from tests.permissions.kit import ANY_WARDEN, ANYONE, MARKER, PLAYER, SCREEN, WARDEN, Route


def a_character(campaign):
    with changing(campaign.id) as state:
        return [campaign.id, add_character(state, f"{MARKER} 2").id]


def alices_sheet(campaign):
    with changing(campaign.id) as state:
        return [campaign.id, next(piece.id for piece in state.board if piece.name == "Alice")]


def sheet_dialog(campaign):
    return [campaign.id, "sheet"]


def screen_link(campaign):
    return [campaign.screen_token]


ROUTES = {
    "home": Route(ANYONE),
    "demo": Route(ANY_WARDEN),
    "rulebook": Route(ANYONE),
    "rules": Route(ANYONE, lambda campaign: ["mothership"]),
    "settings": Route(WARDEN),
    "classes": Route(WARDEN),
    "class": Route(WARDEN, system="bx"),
    "replace_link": Route(WARDEN),
    "house_rules": Route(WARDEN | PLAYER),
    "log": Route(WARDEN | PLAYER),
    "printable_sheet": Route(WARDEN | PLAYER, alices_sheet),
    "live_styles": Route(ANYONE, lambda campaign: ["mothership", "player"]),
    "code": Route(ANYONE),
    "join": Route(PLAYER, lambda campaign: [campaign.join_token]),
    "another": Route(PLAYER),
    "seat_key": Route(PLAYER),
    "waiting": Route(PLAYER),
    **dict.fromkeys(("console", "console_now", "console_do", "console_qr", "invitation"), Route(WARDEN)),
    **dict.fromkeys(("console_missed", "console_seen"), Route(WARDEN)),
    "console_dialog": Route(WARDEN, sheet_dialog),
    **dict.fromkeys(("preview", "preview_now"), Route(WARDEN, a_character)),
    **dict.fromkeys(("phone", "phone_now", "phone_do"), Route(PLAYER)),
    **dict.fromkeys(("phone_missed", "phone_seen"), Route(PLAYER)),
    "phone_dialog": Route(PLAYER, sheet_dialog),
    **dict.fromkeys(("screen", "screen_now", "screen_qr"), Route(SCREEN, screen_link)),
}
