from campaigns.accounts import wardens
from tests.permissions.kit import ANY_WARDEN, ANYONE, NO_ONE, Route

ROUTES = {
    "healthz": Route(ANYONE),
    "login": Route(ANYONE),
    "logout": Route(ANYONE),
    "password": Route(ANY_WARDEN),
    # Sign-ups are closed, the first account exists, and the last link has a guessed token.
    "signup": Route(NO_ONE),
    "welcome": Route(NO_ONE, lambda campaign: wardens.first_account_path().split("/")[2:3]),
    "return": Route(
        NO_ONE, lambda campaign: [wardens.login_link_path(campaign.warden).split("/")[2], "a-guess"]
    ),
}
