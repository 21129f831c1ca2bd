"""Things that may happen in a tournament, each through its door. One that is refused just does not happen."""

from contextlib import suppress

from common.refusals import Refusal
from desk.announcements.announcing import announce, take_down
from desk.erasure.erasing import erase_player
from desk.rounds.match_changes import plan_match
from desk.rounds.publishing import draft_round, take_back_round
from desk.setup.tournaments import change_settings
from desk.teams.adjustments import adjust, cancel_adjustment
from desk.teams.entering import add_team, change_team, remove_team
from desk.teams.players import substitute
from desk.teams.withdrawals import return_team, withdraw_team
from files.logos.logo_changes import add_sponsor, put_first, set_logo
from gameplay.awards import award_match
from gameplay.clocks import pause_clock, start_clock
from gameplay.confirmation import confirm_game, dispute_game
from gameplay.hands import HandEntry, correct_hand, undo_hand
from gameplay.match_results import enter_match_result
from gameplay.mixups import swap_games, swap_sides
from gameplay.models import Game, Sides
from gameplay.penalties import PenaltyEntry, give_penalty
from gameplay.results import clear_result
from tests import builders, images
from tests.files.events import play
from tournaments.actors import Actor, ActorKind
from tournaments.models import Adjustment, Match, Player
from tournaments.team_entries import TeamEntry

WEIGHTS = {}


def happening(weight):
    def register(function):
        WEIGHTS[function] = weight
        return function

    return register


class Happenings:
    def __init__(self, cup, chance):
        self.cup, self.chance, self.by = cup, chance, builders.director()

    def next(self):
        """Returns whether something has changed."""
        self.cup.refresh_from_db()
        with suppress(Refusal, NothingToChoose):
            self.chance.choices(list(WEIGHTS), WEIGHTS.values())[0](self)
            return True
        return False

    def one(self, rows):
        if not (rows := list(rows.order_by("pk"))):
            raise NothingToChoose
        return self.chance.choice(rows)

    def game(self, *states):
        return self.one(Game.objects.filter(match__round__tournament=self.cup, state__in=states or Game.State.values))

    def match(self):
        return self.one(Match.objects.filter(round__in=self.cup.round_set.published()).exclude(away=None))

    def name(self):
        return f"Peña «{self.chance.randrange(10_000)}» <b>"

    @happening(8)
    def a_hand(self):
        game = self.game("waiting", "playing")
        table = Actor(ActorKind.TABLE, game.table)
        builders.hand(game, self.chance.choice(Sides.values), self.chance.randint(30, 90), by=table, key=self.name())

    @happening(2)
    def a_whole_game(self):
        play(self.game("waiting"), self.chance)

    @happening(3)
    def the_next_round(self):
        for round in self.cup.round_set.published():
            builders.play_round(round)
        builders.next_round(self.cup)

    @happening(2)
    def a_correction(self):
        entry = HandEntry(1, {"end": "domino", "winner": "away", "points": self.chance.randint(30, 90)})
        correct_hand(self.game("playing").pk, entry, self.by, "A slip")

    @happening(1)
    def an_undo(self):
        game = self.game("playing")
        undo_hand(game.pk, game.hands.current().count(), self.by, "A slip")

    @happening(1)
    def a_result_cleared(self):
        clear_result(self.game("official").pk, self.by, "A slip")

    @happening(1)
    def a_penalty(self):
        give_penalty(self.game("playing").pk, PenaltyEntry("home", 20, "Talking", "yellow", seat=0), self.by)

    @happening(1)
    def a_dispute(self):
        dispute_game(self.game("official", "pending").pk, self.by, "It was 54")

    @happening(1)
    def a_confirmation(self):
        confirm_game(self.game("pending").pk, self.by, reason="Seen")

    @happening(1)
    def a_mix_up(self):
        game = self.game("playing", "official")
        swap_sides(game.pk, self.by, "Mixed up")
        swap_games(game.pk, self.one(Game.objects.filter(match__round=game.match.round)).pk, self.by, "Mixed up")

    @happening(1)
    def a_round_taken_back(self):
        take_back_round(self.cup.pk, self.cup.round_set.published().count(), self.by)

    @happening(1)
    def a_draft(self):
        draft_round(self.cup.pk, self.cup.round_set.published().count() + 1, self.by)

    @happening(1)
    def a_late_entry(self):
        name = self.name()
        entry = builders.team_entry(name, self.cup.entrant.size)
        add_team(self.cup.pk, entry, self.by)

    @happening(1)
    def a_removal(self):
        remove_team(self.cup.pk, self.cup.teams.last().pk, self.by)

    @happening(1)
    def two_teams_exchange_names(self):
        one, other = self.one(self.cup.teams), self.one(self.cup.teams)
        for team, name in (one, self.name()), (other, one.name), (one, other.name):
            change_team(self.cup.pk, team.pk, TeamEntry(name, None, "Sur", ["u21"]), self.by)

    @happening(1)
    def a_withdrawal_or_return(self):
        team = self.one(self.cup.teams)
        (return_team if team.is_out else withdraw_team)(self.cup.pk, team.pk, self.by)

    @happening(1)
    def a_substitution(self):
        team = self.one(self.cup.teams)
        substitute(self.cup.pk, team.pk, team.lineup[0].pk, self.name(), self.by)

    @happening(1)
    def an_erasure(self):
        erase_player(self.cup.pk, self.one(Player.objects.filter(team__tournament=self.cup)).pk, self.by)

    @happening(1)
    def an_adjustment(self):
        adjust(self.cup.pk, self.one(self.cup.teams).pk, self.by, points=-10, reason="Late")
        if self.chance.random() < 0.3:
            cancel_adjustment(self.cup.pk, self.one(Adjustment.objects.current()).pk, self.by)

    @happening(1)
    def an_announcement(self):
        announce(self.cup.pk, self.name(), self.by)
        if self.chance.random() < 0.5:
            take_down(self.cup.pk, self.one(self.cup.announcements).pk, self.by)

    @happening(1)
    def a_logo_and_a_sponsor(self):
        picture = images.plain(self.chance.choice(["red", "blue", "green"]))
        set_logo(self.cup.pk, picture, self.by)
        put_first(self.cup.pk, add_sponsor(self.cup.pk, self.name(), picture, self.by)[0].uuid, self.by)

    @happening(1)
    def a_clock(self):
        round = self.one(self.cup.round_set.published())
        start_clock(round, self.by, sitting=1, rotation=1)
        pause_clock(round, self.by, sitting=1, rotation=1)

    @happening(1)
    def a_match_put_off(self):
        plan_match(self.cup.pk, self.match().pk, {"postponed": True, "venue": self.name()}, self.by)

    @happening(1)
    def a_result_in_games(self):
        enter_match_result(self.cup.pk, self.match().pk, (self.cup.games_per_match, 0), self.by, "By phone")

    @happening(1)
    def an_award(self):
        award_match(self.cup.pk, self.match().pk, Sides.AWAY, self.by, "No licence")

    @happening(1)
    def other_settings(self):
        settings = [{"options": {"target": self.chance.choice([100, 150])}}, {"cap": True}, {"venue": self.name()}]
        change_settings(self.cup.pk, self.chance.choice([*settings, {"confirmation": "desk"}]), self.by)


class NothingToChoose(Exception):
    pass
