from django.apps import AppConfig


class ImportsConfig(AppConfig):
    name = "campaigns.imports"
    label = "transfer"  # as stored databases know it
