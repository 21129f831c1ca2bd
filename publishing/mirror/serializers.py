"""The JSON that the two installations exchange, besides a push."""

from typing import Any

from rest_framework import serializers

from common.api import KnownFieldsOnly
from tournaments import limits


def _hex(length: int, **options: Any) -> serializers.RegexField:
    return serializers.RegexField(f"^[0-9a-f]{{{length}}}$", **options)


class NewMirrorSerializer(KnownFieldsOnly):
    uuid = serializers.UUIDField()
    slug = serializers.SlugField(max_length=60)
    name = serializers.CharField(max_length=limits.NAME_LENGTH)
    sender = _hex(64, help_text="Tells one copy of the tournament from another. The last to ask has the only key.")


class MirrorKeySerializer(serializers.Serializer):
    key = _hex(64)


class StampSerializer(serializers.Serializer):
    stamp = _hex(32)


class SinceQuery(serializers.Serializer):
    since = serializers.CharField(default="", allow_blank=True, help_text="The last stamp that you were given.")


class HeldSerializer(StampSerializer):
    whole = serializers.BooleanField(help_text="If not, `pieces` has only those that have changed since your stamp.")
    pieces = serializers.DictField(child=_hex(16, allow_blank=True), help_text="Digests by name. Empty if dropped.")

    def validate_pieces(self, pieces: dict[str, str]) -> dict[str, str]:
        name = serializers.RegexField(r"^[a-z]+/[0-9a-f-]+$", max_length=60)
        return {name.run_validation(each): digest for each, digest in pieces.items()}
