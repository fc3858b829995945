from django.urls import path

from trade import views

urlpatterns = [
    path("c/<slug:campaign_id>/merchants/", views.merchants, name="merchants"),
    path("c/<slug:campaign_id>/merchants/<slug:id>/", views.merchant_page, name="merchant"),
    path("c/<slug:campaign_id>/merchants/<slug:id>/remove/", views.remove_merchant, name="merchant-remove"),
    path("c/<slug:campaign_id>/ledger/", views.ledger, name="ledger"),
    path("c/<slug:campaign_id>/ledger.csv", views.ledger_csv, name="ledger-csv"),
    path("c/<slug:campaign_id>/coins/", views.coins, name="coins"),
]
