"""Says which pages a season's static site holds."""

from django.urls import reverse

from publishing.site.plan import TOURNAMENT_ROUTES, Plan, check_size, no_public_pages
from seasons.models import Season
from seasons.ranking.current import shown_events

SEASON_ROUTES = {
    "season": (),
    "season_ranking": ("tag", "page"),
    "season_clubs": ("tag", "club"),
    "season_person": (),
    "season_print": ("tag", "table"),
}


def plan_of_season(season_id: int) -> Plan:
    season = Season.objects.get(pk=season_id)
    if not season.public:
        raise no_public_pages(season.name)
    tournaments = [event.tournament for event in shown_events(season)]
    check_size(tournaments)
    front = reverse("season", args=[season.slug])
    # A slug alone may be a name that Windows keeps for itself, such as "con".
    folders = {reverse("standings", args=[each.slug]): f"event-{each.slug}/" for each in tournaments}
    return Plan(season.slug, front, {front: ""} | folders, {**SEASON_ROUTES, **TOURNAMENT_ROUTES})
