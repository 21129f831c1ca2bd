"""Every setting, in the order of the form. docs/architecture.md says how to add one."""

from django import forms
from django.utils.translation import gettext_lazy as _
from rest_framework import serializers

import domino
from common.fields import NumbersField
from desk.option_fields import bonus_fields, play_fields
from desk.setup.settings import fixed_by, validators
from desk.setup.settings.setting import Section, Setting, alone, together
from desk.setup.settings.widgets import individual_system_field, ranking_field, time_zone_field
from gameplay.serializers import two_scores
from scoring.ranking import CRITERIA
from tournaments.choices import Bye, Partners
from tournaments.models import Tournament
from tournaments.variants import PRESET_LABELS

ROUNDS_STAY = _("The rounds already published keep their opponents and tables.")

SECTIONS = [
    Section(
        _("Name and rules"),
        Setting("name", copied=False),
        Setting("pairs_per_team", fixed=fixed_by.a_round, help=_("1 makes a pairs event."), applies=together),
        Setting(
            "rules",
            form_field=forms.ChoiceField(label=_("Rules"), choices=PRESET_LABELS),
            api_field=serializers.ChoiceField(list(domino.PRESETS), required=False),
        ),
        "target",
        Setting("system", fixed=fixed_by.a_round, for_individuals={"form_field": individual_system_field()}),
        Setting(
            "rounds",
            fixed=fixed_by.the_knockout,
            check_change=validators.published_rounds_stay,
            if_empty=_("As the system needs"),
        ),
    ),
    Section(
        _("Kind of event"),
        Setting(
            "partners",
            fixed=fixed_by.a_round,
            check_change=validators.entrants_still_fit,
            help=_("If they change, it is an individual event."),
            # A page of release 0.1.0 does not send it.
            form_field=forms.ChoiceField(label=_("Partners"), required=False, choices=Partners.choices),
            for_individuals={"help": _("In a Swiss, first and third of each table play second and fourth.")},
        ),
        Setting(
            "league",
            applies=together,
            check=validators.league_has_fixed_sides,
            help=_("Each match is played at its own venue. This changes words and pages, and no result."),
        ),
        Setting(
            "single_match",
            applies=together,
            check=validators.single_match_is_all,
            check_change=validators.two_teams_at_most,
            help=_("Two teams meet once, and the first page is their scoreboard."),
        ),
    ),
    Section(
        _("Rotations and tables"),
        Setting(
            "rotations",
            fixed=fixed_by.a_round,
            meaning="rotation_count",
            help=_("The games at each table in one match."),
            if_empty=_("As many as a team has pairs"),
            for_individuals={"help": _("The games that the same four play in one round."), "if_empty": "1"},
        ),
        Setting(
            "tables",
            check=validators.tables_hold_a_match,
            check_change=validators.tables_in_use_stay,
            help=_("With fewer tables than games, matches are played in sittings."),
            if_empty=_("As many as needed"),
            note=ROUNDS_STAY,
        ),
    ),
    Section(
        _("Groups and playoff"),
        Setting(
            "groups", fixed=fixed_by.a_round, help=_("Splits a round robin into this many groups."), applies=together
        ),
        Setting(
            "playoff",
            fixed=fixed_by.the_knockout,
            check=validators.playoff_has_a_match,
            help=_("The best teams go on to a knockout. 0 is no playoff."),
            applies=together,
        ),
        Setting("legs", fixed=fixed_by.the_knockout, help=_("1, or 2 for home and away."), applies=together),
        Setting("third_place", fixed=fixed_by.the_final, help=_("In a knockout or a playoff."), applies=together),
        Setting(
            "clubs_apart",
            help=_("Teams of one club do not meet in these rounds, if that can be avoided."),
            note=ROUNDS_STAY,
            for_individuals={
                "help": _("In a Swiss, players of one club share no table in these rounds, if that can be avoided.")
            },
        ),
        Setting(
            "seeded_start",
            fixed=fixed_by.a_round,
            help=_("In a Swiss, the upper half meets the lower half. Otherwise round 1 is drawn by lot."),
            applies=together,
        ),
        Setting(
            "club_best",
            help=_("The club table sums this many of each club's best players."),
            if_empty=_("All of them"),
            applies=alone,
        ),
        for_individuals=_("Clubs"),
    ),
    Section(
        _("Matches"),
        Setting("match_by", rescores=True, check_change=validators.results_in_games_stay),
        Setting(
            "match_points",
            check=validators.match_points_fall,
            form_field=NumbersField(label=_("Match points: win, draw, loss")),
            api_field=serializers.ListField(
                child=serializers.IntegerField(), required=False, min_length=3, max_length=3
            ),
        ),
        Setting(
            "bye",
            help=_(
                "For a team with no opponent. Left alone: nothing, or in a Swiss a won match and the team's average."
            ),
            form_field=forms.ChoiceField(
                label=_("A bye gives"), required=False, choices=[("", _("As the system does")), *Bye.choices]
            ),
            for_individuals={
                "help": _("For each player who rests, also because the fourth of their table has left."),
                "form_field": forms.ChoiceField(
                    label=_("A rest gives"),
                    required=False,
                    choices={
                        "": _("As the system does"),
                        **dict(Bye.choices),
                        Bye.AVERAGE.value: _("A won match and the player's average"),
                    },
                ),
            },
        ),
        Setting(
            "walkover_score",
            rescores=True,
            check=validators.walkover_score_falls,
            help=_("For the pair that came, then for the absent pair."),
            if_empty=_("The target to nil"),
            form_field=NumbersField(label=_("Score of a walkover"), required=False),
            api_field=two_scores(required=False, allow_null=True),
        ),
        Setting("cap", help=_("A game won 230–150 counts as 200–150, if the target is 200.")),
        Setting(
            "stop_when_decided",
            rescores=True,
            check=validators.match_can_end_early,
            help=_("For matches won by games. With one pair and three rotations, this is a best of three."),
            for_individuals={"help": _("For matches won by games. With three rotations, this is a best of three.")},
        ),
    ),
    Section(
        _("Ranking"),
        Setting(
            "ranking",
            check=validators.criteria_are_known,
            form_field=ranking_field(),
            for_individuals={"form_field": ranking_field(individual=True)},
            api_field=serializers.ListField(
                child=serializers.ChoiceField(list(CRITERIA)), required=False, allow_empty=False
            ),
        ),
    ),
    Section(
        _("Clock and confirmation"),
        Setting(
            "time_limit",
            help=_("When time is up, the hand is played out and the higher score wins."),
            if_empty=_("No limit"),
            note=_("The new time limit also holds for games under way, unless their round has its own."),
        ),
        Setting("hands_after_time", rescores=True, help=_("0, or 1 more after the hand in which time ran out.")),
        Setting("level_at_time", rescores=True),
        Setting(
            "confirmation",
            rescores=True,
            help=_("A game entered at the table counts once it is confirmed."),
            note=_("Games that already count need no new confirmation."),
        ),
    ),
    Section(_("House rules"), *play_fields()),
    Section(_("Bonuses"), *bonus_fields()),
    Section(
        _("Sign-up"),
        Setting(
            "sign_up",
            # A copy must not open a public form before its director means to.
            copied=False,
            help=_("People enter from their phones until round 1 is published, and you accept them."),
        ),
        Setting(
            "most_teams",
            help=_("Whoever signs up after these are taken goes on a waiting list."),
            if_empty=_("No limit"),
        ),
    ),
    Section(
        _("Place and visibility"),
        Setting("venue"),
        Setting("time_zone", form_field=time_zone_field()),
        Setting(
            "slug",
            copied=False,
            help=_("Letters, digits and hyphens."),
            note=_("Old links and QR codes lead to the new address, until another tournament takes the old one."),
            if_empty=_("Made from the name"),
            form_field=forms.SlugField(label=_("Address of its page"), required=False, max_length=60),
        ),
        Setting("public", help=_("If not, only its directors and referees see the standings.")),
    ),
]
ON_THE_FORM = [setting for section in SECTIONS for setting in section.settings]
WITHOUT_A_FIELD = [
    # The form has a field for each option.
    Setting(
        "options", rescores=True, check=validators.target_is_in_range, api_field=serializers.DictField(required=False)
    ),
    Setting("seed", fixed=fixed_by.a_round, copied=False),
]

_by_name = {setting.name: setting for setting in (*ON_THE_FORM, *WITHOUT_A_FIELD)}
# In the order of the columns, which the API and the log follow.
SETTINGS = {column.name: _by_name[column.name] for column in Tournament._meta.fields if column.name in _by_name}
