"""The values that a tournament's settings take. They are public: the API and the files use them as written."""

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _


class System(TextChoices):
    ROUND_ROBIN = "round_robin", _("Round robin")
    DOUBLE_ROUND_ROBIN = "double_round_robin", _("Double round robin")
    SWISS = "swiss", _("Swiss")
    KNOCKOUT = "knockout", _("Knockout")


class Partners(TextChoices):
    FIXED = "fixed", _("Fixed")
    CHANGING = "changing", _("A new one each round")
    BY_RANK = "by_rank", _("By the ranking, even if they repeat")


class MatchBy(TextChoices):
    POINTS = "points", _("More points")
    GAMES = "games", _("More games won")


class Bye(TextChoices):
    REST = "rest", _("Nothing")
    AVERAGE = "average", _("A won match and the team's average")
    WIN = "win", _("Every game by walkover")
    DRAW = "draw", _("A drawn match")


class LevelAtTime(TextChoices):
    EXTRA_HAND = "extra_hand", _("One more hand")
    DRAW = "draw", _("A draw")


class Confirmation(TextChoices):
    OFF = "off", _("Nobody")
    OPPONENTS = "opponents", _("The opponents")
    DESK = "desk", _("The desk")


class Absent(TextChoices):
    HOME = "home", _("The home pair")
    AWAY = "away", _("The away pair")
    BOTH = "both", _("Both pairs")
