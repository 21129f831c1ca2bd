from django.apps import AppConfig
from django.conf import settings


class CapicuaConfig(AppConfig):
    name = "capicua"

    def ready(self) -> None:
        if settings.REDIS_URL:
            from capicua.server.cluster import news
            from common.background import told

            told.connect(news.tell)
