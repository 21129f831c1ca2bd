from django.apps import AppConfig
from django.conf import settings


class CapicuaConfig(AppConfig):
    name = "capicua"

    def ready(self) -> None:
        from desk.erasure.erasing import REGISTERS, REGISTERS_OF_A_MIRROR
        from seasons.register.forgetting import forget_mirrored, forget_player
        from tournaments.league_words import DIALECTS

        for dialect in DIALECTS:
            dialect.register()
        REGISTERS[:] = [forget_player]
        REGISTERS_OF_A_MIRROR[:] = [forget_mirrored]
        if settings.REDIS_URL:
            from capicua.server.cluster import news
            from common.background import told

            told.connect(news.tell)
