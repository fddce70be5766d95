from django.apps import AppConfig


class LobbyConfig(AppConfig):
    name = "lobby"
    verbose_name = "Dicehall"
    default_auto_field = "django.db.models.BigAutoField"
