"""The states in which a season's desk shows its forms, for tests/forms."""

from seasons.archive.packing import pack_season
from seasons.desk.directors import add_director
from seasons.register.decisions import confirm_person
from seasons.register.members import change_member
from tests.builders import director
from tests.seasons.rosters import event, season_of
from tournaments.accounts.credentials import director_named


def empty():
    director(), director_named("Rosa")
    return {"season": season_of(), "cup": event("cup")}


def shared():
    scene = empty()
    add_director(scene["season"].pk, "Rosa", director())
    return scene


def archived():
    return {"archive": pack_season(season_of(event("cup")))}


def in_doubt():
    events = event("one", "Este: Ana Gil#7, José Pérez"), event("two", "Oeste: Eva Mora#7, José Peres")
    first, second = (cup.teams.get().lineup[0] for cup in events)
    return {"season": season_of(*events), "person": f"p{first.pk}", "second": second}


def decided():
    scene = in_doubt()
    confirm_person(scene["season"].pk, scene["person"], director())
    change_member(scene["season"].pk, scene["person"], {"club": "Sur"}, director())
    return scene
