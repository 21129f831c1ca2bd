"""Deals that can be checked: the hash of a secret seed is shown before the hand, and the seed after it."""

import hashlib
import secrets
from random import Random

import domino


def new_seed() -> str:
    return secrets.token_hex(32)


def hash_of(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


def deal(game: domino.Game, seed: str, opener: int | None = None) -> domino.Hand:
    return game.deal(Random(seed), opener)


def was_dealt_from(record: domino.Record, seed: str) -> bool:
    return deal(domino.Game(record.rules, number=record.number), seed).record().deal == record.deal
