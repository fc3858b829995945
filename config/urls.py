from django.urls import include, path

from config import views

urlpatterns = [
    path("healthz", views.health, name="healthz"),
    path("", include("campaigns.accounts.urls")),
    path("", include("campaigns.site.urls")),
    path("", include("campaigns.table.urls")),
    path("", include("campaigns.pictures.urls")),
    path("", include("campaigns.journal.urls")),
    path("", include("campaigns.notifications.urls")),
    path("", include("campaigns.imports.urls")),
    path("", include("campaigns.exports.urls")),
    path("", include("combat.urls")),
    path("", include("trade.urls")),
]

handler400 = views.bad_request
handler404 = views.not_found
handler500 = views.server_error
