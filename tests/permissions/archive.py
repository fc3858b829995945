from tests.permissions.kit import ANY_WARDEN, WARDEN, Route

ROUTES = {
    "archive": Route(WARDEN),
    "download_archive": Route(WARDEN),
    "delete_campaign": Route(WARDEN),
    "restore": Route(ANY_WARDEN),
    "restore_in_parts": Route(ANY_WARDEN),
}
