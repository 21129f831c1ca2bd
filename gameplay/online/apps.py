from importlib import import_module

from django.apps import AppConfig


class OnlineConfig(AppConfig):
    name = "gameplay.online"

    def ready(self) -> None:
        # A table must follow its sheet in a command too, which loads no routes.
        import_module("gameplay.online.following")
