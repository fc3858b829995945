from django.urls import path

from campaigns.imports import views

app_name = "imports"
urlpatterns = [
    path("c/<slug:campaign_id>/import/", views.box, name="box"),
    path("c/<slug:campaign_id>/import/<slug:draft_id>/", views.preview_page, name="preview"),
]
