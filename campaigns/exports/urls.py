from django.urls import include, path

from campaigns.exports import downloads

_downloads = [
    path("", downloads.rounds, name="rounds"),
    path("character/<slug:character_id>/", downloads.character, name="character"),
    path("round/<slug:round_key>/", downloads.scenario, name="scenario"),
]

urlpatterns = [
    path("c/<slug:campaign_id>/downloads/", include((_downloads, "exports"))),
    path("", include("campaigns.exports.archive.urls")),
]
