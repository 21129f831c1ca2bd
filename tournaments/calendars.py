"""Says whether a tournament has a calendar to show. One that is played in a hall on one day has none."""

from django.db.models import Max, Min, Q

from tournaments.models import Match, Tournament


def has_calendar(tournament: Tournament) -> bool:
    if tournament.is_league or tournament.is_single_match:
        return tournament.is_league
    planned = Match.objects.filter(Q(postponed=True) | Q(starts_at__isnull=False), round__tournament=tournament)
    return planned.exists() or tournament.teams.exclude(venue="").exists() or _lasts_days(tournament)


def _lasts_days(tournament: Tournament) -> bool:
    first, last = tournament.round_set.aggregate(Min("starts_at"), Max("starts_at")).values()
    return bool(first and (last - first).days)
