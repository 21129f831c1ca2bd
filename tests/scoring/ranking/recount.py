"""The standings worked out the slow way, straight from the manual, sharing no code with the package."""

from collections import Counter
from functools import cmp_to_key
from itertools import combinations

OTHER = {"home": "away", "away": "home"}
AVERAGED = ("points", "points_against", "games_won", "games_lost", "effectiveness")


class Recount:
    def __init__(self, event):
        self.event, self.settings = event, event.settings
        self.win, self.draw, self.loss = event.settings.match_points
        self.teams = [team.id for team in event.teams]
        self.totals = {team: self.total(team) for team in self.teams}

    def finished(self, match):
        return match.away is None or all(game.state == "official" for game in match.games)

    def played(self, match):
        return match.away is not None and self.finished(match) and any(not game.absent for game in match.games)

    def came(self, match, side):
        return any(game.state == "official" and game.absent not in (side, "both") for game in match.games)

    def rounds(self):
        last_played = max((match.round for match in self.event.matches if self.played(match)), default=0)
        for number in sorted({match.round for match in self.event.matches}):
            matches = [match for match in self.event.matches if match.round == number]
            before = [match for match in self.event.matches if last_played < match.round < number]
            if any(map(self.played, matches)) or all(map(self.finished, matches + before)):
                yield number

    def sides(self, team):
        return [(match, side) for match in self.event.matches for side in OTHER if getattr(match, side) == team]

    def games(self, match, side):
        figures = Counter()
        for game in (game for game in match.games if game.state == "official"):
            own, theirs = game.score if side == "home" else reversed(game.score)
            figures["points"] += min(own, match.target) if self.settings.cap else own
            figures["points_against"] += min(theirs, match.target) if self.settings.cap else theirs
            figures["games_won"] += game.winner == side
            figures["games_lost"] += game.winner == OTHER[side] or game.absent == "both"
            if game.absent:
                figures["effectiveness"] += (match.target // 2) * (1 if game.winner == side else -1)
            else:
                figures["effectiveness"] += min(own, match.target) - min(theirs, match.target)
        return figures

    def figures(self, match, side):
        if match.away is None:
            return self.bye(match) if match.round in self.rounds() else Counter()
        own, theirs = self.games(match, side), self.games(match, OTHER[side])
        by = "points" if self.settings.match_by == "points" else "games_won"
        if not self.finished(match):
            return own
        if not self.came(match, side):
            own.update(lost=1, match_points=self.loss)
        elif not self.came(match, OTHER[side]) or own[by] > theirs[by]:
            own.update(matches_won=1, match_points=self.win)
        elif own[by] == theirs[by]:
            own.update(drawn=1, match_points=self.draw)
        else:
            own.update(lost=1, match_points=self.loss)
        return own

    def bye(self, match):
        games = self.settings.pairs_per_team * self.settings.rotations
        score = self.settings.walkover_score or (match.target, 0)
        own, theirs = (min(each, match.target) if self.settings.cap else each for each in score)
        won = Counter(matches_won=1, match_points=self.win)
        if self.settings.bye == "rest":
            return Counter()
        if self.settings.bye == "draw":
            return Counter(drawn=1, match_points=self.draw, points=own // 2 * games)
        if self.settings.bye == "win":
            for _ in range(games):
                won.update(points=own, points_against=theirs, games_won=1, effectiveness=match.target // 2)
            return won
        sample = [self.games(each, side) for each, side in self.sides(match.home) if self.played(each)]
        sample = sample or [
            self.games(each, side) for each in self.event.matches if self.played(each) for side in OTHER
        ]
        won.update({name: sum(each[name] for each in sample) // max(len(sample), 1) for name in AVERAGED})
        return won

    def total(self, team):
        total = Counter()
        for match, side in self.sides(team):
            total.update(self.figures(match, side))
        for adjustment in self.event.adjustments:
            if adjustment.team == team:
                total.update(points=adjustment.points, match_points=adjustment.match_points)
        total["difference"] = total["points"] - total["points_against"]
        total["game_difference"] = total["games_won"] - total["games_lost"]
        return total

    def in_round(self, team, number):
        return next(((match, side) for match, side in self.sides(team) if match.round == number), (None, None))

    def missed(self, team, number):
        match, side = self.in_round(team, number)
        if match is None:
            return number in self.rounds()
        return match.away is not None and self.finished(match) and not self.came(match, side)

    def worth(self, team):
        worth = self.totals[team]["match_points"]
        if self.settings.all_meet:
            return worth
        for number in sorted({match.round for match in self.event.matches}, reverse=True):
            match, side = self.in_round(team, number)
            if self.missed(team, number):
                worth += self.draw - (self.loss if match else 0)
            elif match and (self.came(match, side) or (match.away is None and number in self.rounds())):
                break
        return worth

    def terms(self, team):
        """For each round: the opponent's worth, the match points taken, and whether the team missed it."""
        for number in sorted({match.round for match in self.event.matches}):
            match, side = self.in_round(team, number)
            counts = self.finished(match) if match and match.away is not None else number in self.rounds()
            if counts:
                met = match and (self.played(match) or (self.settings.all_meet and match.away is not None))
                worth = self.worth(getattr(match, OTHER[side])) if met else self.totals[team]["match_points"]
                yield (
                    worth,
                    self.figures(match, side)["match_points"] if match else 0,
                    not met and self.missed(team, number),
                )

    def value(self, team, name, level=()):
        if name.startswith("head_to_head"):
            among = [m for m in self.event.matches if m.home in level and m.away in level and self.finished(m)]
            if not all(any({m.home, m.away} == set(two) for m in among) for two in combinations(level, 2)):
                return 0
            figure = "points" if name.endswith("points") else "match_points"
            return sum(self.figures(match, side)[figure] for match, side in self.sides(team) if match in among)
        if name == "buchholz":
            return sum(worth for worth, _, _ in self.terms(team))
        if name == "buchholz_cut1":
            return sum(worth for _, worth in sorted((not missed, worth) for worth, _, missed in self.terms(team))[1:])
        if name == "sonneborn_berger":
            return sum(worth * taken for worth, taken, _ in self.terms(team))
        return self.totals[team][name]

    def table(self):
        """Rank, team, and its values on the ranking."""
        values = {team: [] for team in self.teams}
        for name in self.settings.ranking:
            level = {team: [other for other in self.teams if values[other] == values[team]] for team in self.teams}
            values = {team: [*values[team], self.value(team, name, level[team])] for team in self.teams}

        def compare(one, other):
            for name, own, theirs in zip(self.settings.ranking, values[one], values[other], strict=True):
                if own != theirs:
                    return own - theirs if name == "points_against" else theirs - own
            return 0

        return [
            (1 + sum(compare(other, team) < 0 for other in self.teams), team, values[team])
            for team in sorted(self.teams, key=cmp_to_key(compare))
        ]
