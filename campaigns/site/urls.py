from django.urls import path

from campaigns.site import classes, own_tables, views

urlpatterns = [
    path("", views.home, name="home"),
    path("demo/", views.demo, name="demo"),
    path("rules/", views.rules, name="rulebook"),
    path("rules/<slug:page>/", views.rules, name="rules"),
    path("c/<slug:campaign_id>/settings/", views.settings, name="settings"),
    path("c/<slug:campaign_id>/settings/links/", views.replace_link, name="replace_link"),
    path("c/<slug:campaign_id>/house-rules/", views.house_rules, name="house_rules"),
    path("c/<slug:campaign_id>/classes/", classes.listing, name="classes"),
    path("c/<slug:campaign_id>/class/", classes.edit, name="class"),
    path("c/<slug:campaign_id>/tables/", own_tables.edit, name="own_tables"),
    path("c/<slug:campaign_id>/tables/<slug:key>/", own_tables.edit, name="own_table"),
]
