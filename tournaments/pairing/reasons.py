"""Why a pairing was made: a code and numbers that can be stored, and the sentence that they stand for."""

from enum import StrEnum
from typing import Any

from django.utils.translation import gettext_lazy as _

Why = dict[str, Any]


class Reason(StrEnum):
    """The values are stored, so they never change."""

    BY_HAND = "by_hand"
    SEATED_LATE = "seated_late"
    SEAT_TAKEN = "seat_taken"
    SEAT_BACK = "seat_back"
    NO_FOURTH = "no_fourth"
    REST_AGAIN = "rest_again"
    RESTS_ON_RETURN = "rests_on_return"
    SCHEDULE = "schedule"
    SCHEDULE_BYE = "schedule_bye"
    OWED = "owed"
    NONE_OWED = "none_owed"
    DRAWN = "drawn"
    DRAWN_BYE = "drawn_bye"
    SEEDED = "seeded"
    SEEDED_APART = "seeded_apart"
    SEEDED_BYE = "seeded_bye"
    NEIGHBOURS = "neighbours"
    NEAREST = "nearest"
    LOOKED_AHEAD = "looked_ahead"
    CLUBMATES = "clubmates"
    REMATCH = "rematch"
    BYE_LOWEST = "bye_lowest"
    BYE_HIGHER = "bye_higher"
    BYE_NO_WALKOVER = "bye_no_walkover"
    BYE_AGAIN = "bye_again"
    BYE_BACK = "bye_back"
    BRACKET = "bracket"
    SECOND_LEG = "second_leg"
    THIRD_PLACE = "third_place"
    BRACKET_BYE = "bracket_bye"
    TABLE_SEEDED = "table_seeded"
    TABLE_NEIGHBOURS = "table_neighbours"
    TABLE_OTHER_PARTNERS = "table_other_partners"
    TABLE_NEAREST = "table_nearest"
    TABLE_CLUBS_APART = "table_clubs_apart"
    TABLE_NEAREST_APART = "table_nearest_apart"
    TABLE_LOOKED_AHEAD = "table_looked_ahead"
    TABLE_CLUBMATES = "table_clubmates"
    TABLE_PARTNERS_AGAIN = "table_partners_again"
    TABLE_SCHEDULE = "table_schedule"
    TABLE_OWED = "table_owed"
    REST_DRAWN = "rest_drawn"
    REST_SEEDED = "rest_seeded"
    REST_LOWEST = "rest_lowest"
    REST_HIGHER = "rest_higher"
    REST_IN_TURN = "rest_in_turn"


SENTENCES = {
    Reason.BY_HAND: _("The director made this pairing."),
    Reason.SEATED_LATE: _("The director added this match while the round was under way."),
    Reason.SEAT_TAKEN: _("A resting player took the seat of one who left or did not come."),
    Reason.SEAT_BACK: _("This table was seated again when a player came back."),
    Reason.NO_FOURTH: _(
        "The fourth of this player's table left or did not come, and nobody was free to take the seat."
    ),
    Reason.REST_AGAIN: _("This player had taken the seat of one who has come back."),
    Reason.RESTS_ON_RETURN: _("This player came back to the round, and no seat was free."),
    Reason.SCHEDULE: _("The round robin's schedule has these teams meet in its round %(round)d."),
    Reason.SCHEDULE_BYE: _("The number of teams is odd, and it is this team's turn to rest."),
    Reason.OWED: _("Earlier rounds left the schedule, and these teams still had to meet."),
    Reason.NONE_OWED: _("No team that this one still has to meet is free in this round."),
    Reason.DRAWN: _("The first round is drawn by lot."),
    Reason.DRAWN_BYE: _("The number of teams is odd, and the first bye is drawn by lot."),
    Reason.SEEDED: _("The first round goes by seed, upper half against lower: %(higher)d against %(lower)d."),
    Reason.SEEDED_APART: _(
        "Seeds %(higher)d and %(lower)d meet, because the usual order would have brought clubmates together, "
        "here or in another match."
    ),
    Reason.SEEDED_BYE: _("The number of teams is odd, and the last seed has the first bye."),
    Reason.NEIGHBOURS: _(
        "These teams were next to each other in the ranking, in places %(higher)d and %(lower)d, and had not met."
    ),
    Reason.NEAREST: _(
        "These teams were in places %(higher)d and %(lower)d. Closer opponents had been met already, "
        "were kept apart by club or by home and away, or were needed in other matches."
    ),
    Reason.LOOKED_AHEAD: _(
        "These teams were in places %(higher)d and %(lower)d. A closer pairing would have forced a rematch "
        "in a later round."
    ),
    Reason.CLUBMATES: _("These teams are of one club, but not all clubmates could be kept apart."),
    Reason.REMATCH: _(
        "These teams, in places %(higher)d and %(lower)d, meet again because the round could not be paired "
        "without a rematch."
    ),
    Reason.BYE_LOWEST: _("In place %(rank)d, this was the lowest team that had not had a bye."),
    Reason.BYE_HIGHER: _(
        "This team, in place %(rank)d, had not had a bye. Resting a lower one would have forced a rematch."
    ),
    Reason.BYE_NO_WALKOVER: _(
        "In place %(rank)d, this was the lowest team that had had neither a bye nor a match won by walkover."
    ),
    Reason.BYE_AGAIN: _("Every team has had a bye, so they go round again. This team was in place %(rank)d."),
    Reason.BYE_BACK: _("This team had the bye when it left, and has returned."),
    Reason.BRACKET: _("The bracket brings seeds %(higher)d and %(lower)d together."),
    Reason.SECOND_LEG: _("This is the second leg of the match-up, with home and away swapped."),
    Reason.THIRD_PLACE: _("The teams that lost the semi-finals play for third place."),
    Reason.BRACKET_BYE: _("The bracket has no opponent for seed %(seed)d at this stage."),
    Reason.TABLE_SEEDED: _("The first round goes by seed: %(a)d and %(b)d against %(c)d and %(d)d."),
    Reason.TABLE_NEIGHBOURS: _(
        "Neighbours in the ranking share a table, first and third against second and fourth: "
        "places %(a)d and %(b)d against %(c)d and %(d)d."
    ),
    Reason.TABLE_OTHER_PARTNERS: _(
        "Places %(a)d and %(b)d play against %(c)d and %(d)d, because first and third against second and fourth "
        "would have repeated a partner."
    ),
    Reason.TABLE_NEAREST: _(
        "Places %(a)d and %(b)d play against %(c)d and %(d)d. Closer tables would have repeated a partner, "
        "here or at another table."
    ),
    Reason.TABLE_CLUBS_APART: _(
        "Places %(a)d and %(b)d play against %(c)d and %(d)d. Closer tables would have brought clubmates together, "
        "here or at another table."
    ),
    Reason.TABLE_NEAREST_APART: _(
        "Places %(a)d and %(b)d play against %(c)d and %(d)d. Closer tables would have repeated a partner or brought "
        "clubmates together, here or at another table."
    ),
    Reason.TABLE_LOOKED_AHEAD: _(
        "Places %(a)d and %(b)d play against %(c)d and %(d)d. A closer seating would have forced a repeated partner "
        "in a later round."
    ),
    Reason.TABLE_CLUBMATES: _("Clubmates share this table, because not all of them could be kept apart."),
    Reason.TABLE_PARTNERS_AGAIN: _(
        "Two players are partners again, because the round could not be seated with new partners for all."
    ),
    Reason.TABLE_SCHEDULE: _("The round robin's schedule has this table in its round %(round)d."),
    Reason.TABLE_OWED: _("The schedule no longer fits the players or the earlier rounds. These partners are new."),
    Reason.REST_DRAWN: _("The players do not fill tables of four, and the first to rest are drawn by lot."),
    Reason.REST_SEEDED: _("The players do not fill tables of four, and the last seeds rest first."),
    Reason.REST_LOWEST: _("The lowest of those who have rested least sit out. This player was in place %(rank)d."),
    Reason.REST_HIGHER: _(
        "This player, in place %(rank)d, was among those who had rested least. Resting a lower one would have "
        "forced a repeated partner."
    ),
    Reason.REST_IN_TURN: _("The players do not fill tables of four, and it is this player's turn to rest."),
}


def because(reason: Reason, **numbers: int) -> Why:
    return {"code": reason.value, **numbers}


BY_HAND = because(Reason.BY_HAND)


def explain(why: Why | None) -> str:
    """Gives the reason in the reader's language. It is empty if none was stored, or this release cannot read it."""
    if not why:
        return ""
    try:
        return str(SENTENCES[Reason(why["code"])]) % why
    except (KeyError, TypeError, ValueError):
        return ""
