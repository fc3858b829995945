from django.urls import path

from campaigns.exports.archive import views

urlpatterns = [
    path("restore/", views.upload, name="restore"),
    path("restore/parts/", views.upload_in_parts, name="restore_in_parts"),
    path("c/<slug:campaign_id>/archive/", views.archive, name="archive"),
    path("c/<slug:campaign_id>/archive/download/", views.download, name="download_archive"),
    path("c/<slug:campaign_id>/delete/", views.delete, name="delete_campaign"),
]
