from django.urls import path

from campaigns.notifications import views

urlpatterns = [path("c/<slug:campaign_id>/notifications/", views.page, name="notifications")]
