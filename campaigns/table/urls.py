from django.urls import path

from campaigns.engine.events import Role
from campaigns.table import joining, key_page, sheet_page, styles, views

_WARDEN, _PLAYER, _SCREEN = ({"role": role} for role in (Role.WARDEN, Role.PLAYER, Role.SCREEN))

urlpatterns = [
    path("styles/<slug:system>/<slug:role>.css", styles.live_styles, name="live_styles"),
    path("join/", joining.by_code, name="code"),
    path("j/<slug:token>/", joining.by_link, name="join"),
    path("c/<slug:key>/", views.table, _WARDEN, name="console"),
    path("c/<slug:key>/now/", views.present, _WARDEN, name="console_now"),
    path("c/<slug:key>/missed/", views.missed, _WARDEN, name="console_missed"),
    path("c/<slug:key>/seen/", views.seen, _WARDEN, name="console_seen"),
    path("c/<slug:key>/do/", views.do, _WARDEN, name="console_do"),
    path("c/<slug:key>/dialog/<slug:name>/", views.dialog, _WARDEN, name="console_dialog"),
    path("c/<slug:key>/invitation/", views.invitation, name="invitation"),
    path("c/<slug:key>/qr.svg", views.qr_code, _WARDEN, name="console_qr"),
    path("c/<slug:key>/as/<slug:character>/", views.table, _WARDEN, name="preview"),
    path("c/<slug:key>/as/<slug:character>/now/", views.present, _WARDEN, name="preview_now"),
    path("c/<slug:campaign_id>/log/", views.log, name="log"),
    path("c/<slug:campaign_id>/sheet/<slug:who>/", sheet_page.printable, name="printable_sheet"),
    path("t/<slug:key>/", views.table, _PLAYER, name="phone"),
    path("t/<slug:key>/now/", views.present, _PLAYER, name="phone_now"),
    path("t/<slug:key>/missed/", views.missed, _PLAYER, name="phone_missed"),
    path("t/<slug:key>/seen/", views.seen, _PLAYER, name="phone_seen"),
    path("t/<slug:key>/do/", views.do, _PLAYER, name="phone_do"),
    path("t/<slug:key>/dialog/<slug:name>/", views.dialog, _PLAYER, name="phone_dialog"),
    path("t/<slug:campaign_id>/another/", joining.another, name="another"),
    path("t/<slug:campaign_id>/key/", key_page.seat_key, name="seat_key"),
    path("t/<slug:campaign_id>/waiting/", joining.waiting, name="waiting"),
    path("screen/<slug:key>/", views.table, _SCREEN, name="screen"),
    path("screen/<slug:key>/now/", views.present, _SCREEN, name="screen_now"),
    path("screen/<slug:key>/qr.svg", views.qr_code, _SCREEN, name="screen_qr"),
]
