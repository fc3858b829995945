from campaigns.pictures import library
from campaigns.table import dispatch
from campaigns.table.state import THE_WARDEN
from tests.cast import message
from tests.permissions.kit import MARKER, PLAYER, SCREEN, WARDEN, Route
from tests.pictures.files import plain


def unshown(campaign):
    return [campaign.id, library.add(campaign, plain(), MARKER).key]


def shown(campaign):
    passage, (_, key) = library.add_passage(campaign, MARKER, MARKER, MARKER), unshown(campaign)
    campaign.pictures.update(caption=MARKER)
    for item in (passage.key, key):
        assert not dispatch.answer(
            campaign.id, THE_WARDEN, message("show_item", item=item, to="everyone")
        ).errors
    return [campaign.id, key]


def on_the_screen(campaign):
    return [campaign.screen_token, shown(campaign)[1]]


def stocked(campaign):
    return shown(campaign)[:1]


ROUTES = {
    "picture": Route(WARDEN | PLAYER, shown),
    "picture_small": Route(WARDEN, unshown),
    "screen_picture": Route(SCREEN, on_the_screen),
    "screen_picture_small": Route(SCREEN, on_the_screen),
    "pictures": Route(WARDEN, stocked),
    "add_picture": Route(WARDEN),
    "edit_picture": Route(WARDEN, shown),
    "shown": Route(WARDEN | PLAYER, stocked),
}
