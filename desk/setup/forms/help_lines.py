"""A line of help for each setting whose label does not say it all."""

from django.utils.translation import gettext_lazy as _

HELP_LINES = {
    "pairs_per_team": _("1 makes a pairs event."),
    "rotations": _("The games at each table in one match."),
    "tables": _("With fewer tables than games, matches are played in sittings."),
    "groups": _("Splits a round robin into this many groups."),
    "playoff": _("The best teams go on to a knockout. 0 is no playoff."),
    "legs": _("1, or 2 for home and away."),
    "third_place": _("In a knockout or a playoff."),
    "clubs_apart": _("Teams of one club do not meet in these rounds, if that can be avoided."),
    "bye": _("For a team with no opponent. Left alone: nothing, or in a Swiss a won match and the team's average."),
    "walkover_score": _("For the pair that came, then for the absent pair."),
    "cap": _("A game won 230–150 counts as 200–150, if the target is 200."),
    "stop_when_decided": _("For matches won by games. With one pair and three rotations, this is a best of three."),
    "time_limit": _("When time is up, the hand is played out and the higher score wins."),
    "hands_after_time": _("0, or 1 more after the hand in which time ran out."),
    "confirmation": _("A game entered at the table counts once it is confirmed."),
    "round_to": _("Bonuses are never rounded."),
    "pips_per_point": _("10 where clubs score in tens; lower the target to match."),
    "redeal_doubles": _("A player dealt this many may ask for a new deal."),
    "pass_around": _("For making the other three pass and playing again. 0 is no bonus."),
    "opening_pass": _("For an opening that the next player cannot follow."),
    "capicua": _("For going out with a tile that fits both ends."),
    "chuchazo": _("For going out with the double blank."),
    "forced_pass": _("Each time that an opponent passes on your tile."),
    "first_forced_pass": _("Paid in its place for a game's first one."),
    "early_hand": _("For going out in hand 1, hand 2 and so on: 100, 75, 50."),
    "slug": _("Letters, digits and hyphens. A new address breaks the old links."),
    "public": _("If not, only its directors and referees see the standings."),
}
