from campaigns.pictures import library
from tests.permissions.kit import MARKER, NO_ONE, WARDEN, Route
from tests.pictures.files import plain


def unshown(campaign):
    return [campaign.id, library.add(campaign, plain(), MARKER).key]


ROUTES = {"picture": Route(WARDEN, unshown), "picture_small": Route(WARDEN, unshown)}
ROUTES |= dict.fromkeys(
    ("screen_picture", "screen_picture_small"),
    Route(NO_ONE, lambda campaign: ["a" * 22, unshown(campaign)[1]]),
)
