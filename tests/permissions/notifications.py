from tests.permissions.kit import PLAYER, WARDEN, Route

ROUTES = {"notifications": Route(WARDEN | PLAYER)}
