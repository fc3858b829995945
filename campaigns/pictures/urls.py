from django.urls import path

from campaigns.pictures import pages, views

_SMALL = {"small": True}

urlpatterns = [
    path("c/<slug:campaign_id>/pictures/<slug:key>.webp", views.picture, name="picture"),
    path("c/<slug:campaign_id>/pictures/small/<slug:key>.webp", views.picture, _SMALL, name="picture_small"),
    path("screen/<slug:token>/pictures/<slug:key>.webp", views.screen_picture, name="screen_picture"),
    path(
        "screen/<slug:token>/pictures/small/<slug:key>.webp",
        views.screen_picture,
        _SMALL,
        name="screen_picture_small",
    ),
    path("c/<slug:campaign_id>/pictures/", pages.index, name="pictures"),
    path("c/<slug:campaign_id>/pictures/add/", pages.upload, name="add_picture"),
    path("c/<slug:campaign_id>/pictures/edit/<slug:key>/", pages.edit, name="edit_picture"),
    path("c/<slug:campaign_id>/shown/", pages.shown, name="shown"),
]
