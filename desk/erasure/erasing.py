"""The door that erases a player's personal details. The player's seat stays, so every result does."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.refusals import Conflict, Refusal
from desk.erasure.eraser import Eraser, Erasure
from desk.sign_ups.forgetting import forget_person
from desk.write_ahead_log import clear_write_ahead_log
from tournaments.actors import Actor
from tournaments.changes import action, changing, log
from tournaments.models import Player, Tournament
from tournaments.names import clean_text

ERASED = action("player.erased", gettext_lazy("A player's details erased"))

MOST_OTHER_NAMES = 20


@dataclass
class Elsewhere:
    """What a register that spans tournaments knew of a player, and has now forgotten."""

    # The same person in other teams and tournaments, to be erased too.
    players: list[Player] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    also_erased: list[str] = field(default_factory=list)
    still_stands: list[str] = field(default_factory=list)


# Registers live above the desk, so `capicua` enters them here. Each is called under the tournament's lock.
REGISTERS: list[Callable[[Player, Actor], Elsewhere]] = []
# These are called with a mirror whose players have changed, since one may have been erased where it is run.
REGISTERS_OF_A_MIRROR: list[Callable[[Tournament], None]] = []


def erase_player(tournament_id: int, player_id: int, by: Actor, also: Sequence[str] = ()) -> Erasure:
    """`also` are nicknames and other spellings. A finished tournament is no obstacle."""
    eraser = _erase(tournament_id, player_id, by, also)
    is_cleared = clear_write_ahead_log()
    erasure = eraser.with_remains(by)
    if not is_cleared:
        erasure.still_stands.append(working_file_in_use())
    return erasure


def try_erasing(tournament_id: int, player_id: int, by: Actor, also: Sequence[str] = ()) -> Erasure:
    with transaction.atomic():
        eraser = _erase(tournament_id, player_id, by, also)
        transaction.set_rollback(True)
    return eraser.with_remains(by)


def working_file_in_use() -> str:
    return _("The database's working file, which was in use. Erase once more in a minute.")


def _erase(tournament_id: int, player_id: int, by: Actor, also: Sequence[str]) -> Eraser:
    if len(also) > MOST_OTHER_NAMES:
        raise Refusal(_("Give at most %(limit)s names.") % {"limit": MOST_OTHER_NAMES}, code="limit", field="also")
    also = [clean_text(name, field="also") for name in also]
    with changing(tournament_id, even_if_finished=True) as tournament:
        player = _player_of(tournament, player_id)
        registers = [forget(player, by) for forget in REGISTERS]
        also += [name for register in registers for name in register.names]
        eraser = _erase_one(tournament, player, by, also)
        for register in registers:
            for other in register.players:
                with changing(other.team.tournament_id, even_if_finished=True) as event:
                    eraser.done.texts |= _erase_one(event, _player_of(event, other.pk), by, also).done.texts
                eraser.player_ids.append(other.pk)
            eraser.done.also_erased += register.also_erased
            eraser.done.still_stands += register.still_stands
        return eraser


def _player_of(tournament: Tournament, player_id: int) -> Player:
    if player := Player.objects.filter(team__tournament=tournament, pk=player_id).select_related("team").first():
        return player
    raise Conflict(_("This player is no longer in the tournament."), code="deleted")


def _erase_one(tournament: Tournament, player: Player, by: Actor, also: Sequence[str]) -> Eraser:
    eraser = Eraser(player, also)
    # A roster or a sheet file that waits to be imported may hold the name in any encoding.
    tournament.uploads.all().delete()
    eraser.rename_team()
    eraser.forget_why_suspended()
    eraser.clean_free_texts()
    eraser.clean_kept_entries()
    eraser.clean_log()
    licence = player.licence
    player.name, player.licence, player.tags = eraser.done.stand_in, "", []
    player.save()
    forget_person(player, licence, partial(eraser.in_full.replaced, stand_in=player.name))
    log(tournament, by, ERASED, team_number=player.team.number, after={"player": player.number})
    return eraser
