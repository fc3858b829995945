from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        # Imports each app's `register.py`, which adds its plug-ins to `campaigns.table.registry`.
        autodiscover_modules("register")
