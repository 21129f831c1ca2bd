"""Bodies that the API's calls accept in the tournament of site_map.py, with as many of their fields as go together."""

from gameplay.models import Game, Hand


def good_bodies(blanks):
    team, other, player, game = (blanks[f"{name}_id"] for name in ("team", "other", "player", "game"))
    first = Game.objects.get(pk=game)
    beside = first.match.games.exclude(pk=game).filter(online=None).first()
    record = Hand.objects.get(game__uuid=blanks["uuid"]).entry["record"]
    why, moment = {"reason": "A slip"}, "2030-01-01T10:00:00Z"
    hand = {"end": "domino", "winner": "home", "pips": [0, 9, 5, 10], "last": 0, "opener": 0}
    bonus = {"bonuses": [{"kind": "capicua", "side": "home"}], "time_up": False}
    penalty = {"against": "home", "points": 10, "card": "yellow", "seat": 0} | why
    at_pad = {"key": "k", "game": str(first.uuid), "round": 2, "rotation": 1}
    terms = {"target": 150, "time_limit": 30, "starts_at": moment}
    settings = {"name": "Copa", "venue": "Club", "time_zone": "UTC", "options": {"target": 300, "early_hand": [10]}}
    settings |= {"match_points": [3, 1, 0], "ranking": ["points"], "walkover_score": [100, 0], "tables": 9}
    line_up = {"name": "Nuevo", "players": ["Ana", "Eva"], "club": "Sur", "tags": ["u21"], "pinned_table": 2}
    line_up |= {"venue": "Bar Sol", "usual_day": 5, "usual_time": "20:30"}
    entry = {"name": "Nuevo", "players": ["Ana"], "licences": ["7"], "club": "Sur", "contact": "555 0100"}
    seats = {"bots": [1], "bot": "random", "turn_seconds": 30}
    scoring = {"name": "Next", "place_points": [10, 6], "win_points": 1, "best": 3}
    cup = "tournaments/*/"
    bodies = {
        "POST account/tokens/": {"label": "Scoreboard"},
        "POST tournaments/": settings | {"slug": "copa", "system": "swiss", "rounds": 3, "seed": 1},
        f"PATCH {cup}": settings,
        f"POST {cup}dry-run/": {"options": {"target": 300}},
        f"POST {cup}reopen/": why,
        f"POST {cup}announcements/": {"text": "Dinner"},
        f"POST {cup}erasure/*/": {"also": ["Pepe"], "dry_run": True},
        f"PUT {cup}referees/*/": {"tables": [1]},
        f"POST {cup}sign-ups/": entry,
        f"POST {cup}sign-ups/accept/": {"entries": [{"id": blanks["entry_id"], "version": "old"}]},
        f"PATCH {cup}sign-ups/*/": {"paid": True},
        f"POST {cup}sign-ups/*/accept/": {"version": "old", "anyway": True},
        "PATCH entry-links/*/": entry,
        f"POST {cup}teams/": line_up,
        f"PATCH {cup}teams/*/": line_up | {"players": ["Ana", "Eva", "Luz", "Paz"]},
        f"PATCH {cup}teams/*/players/*/": {"name": "Ana", "licence": "7", "tags": ["u21"]},
        f"POST {cup}teams/*/withdraw/": why,
        f"POST {cup}teams/*/return/": why | {"from_round": 2},
        f"POST {cup}teams/*/substitute/": {"leaving": player, "name": "Eva", "from_round": 1, "from_rotation": 1},
        f"POST {cup}teams/*/adjustments/": why | {"points": 5, "match_points": 1, "round": 1},
        f"PUT {cup}calendar/": {"first": "2030-01-04", "time": "20:30", "every": 1, "skipped": ["2030-01-11"]},
        f"POST {cup}teams/*/players/": {"name": "Eva Sol", "licence": "8", "tags": ["u21"]},
        f"POST {cup}teams/*/suspensions/": why | {"player": player, "from_round": 1, "to_round": 2},
        f"PUT {cup}matches/*/line-ups/*/": {"players": [None, None, None, None]},
        f"PUT {cup}seeds/": {"teams": [team], "groups": [[team]]},
        f"POST {cup}seeds/from-places/": {"source": blanks["played"], "seen": [team], "pair_by_seeds": True},
        f"POST {cup}rounds/": terms | {"number": 3, "matches": [[team, other]]},
        f"PATCH {cup}rounds/*/": terms,
        f"POST {cup}rounds/*/pair/": {"teams": [team, other]},
        f"POST {cup}rounds/*/swap/": why | {"teams": [team, other]},
        f"PUT {cup}rounds/*/absent/*/": why,
        f"PUT {cup}rounds/*/draft/": {"matches": [[team, other]]},
        f"POST {cup}rounds/*/draft/swap/": {"teams": [team, other]},
        f"POST {cup}rounds/*/draft/pair/": {"teams": [team, other]},
        f"POST {cup}rounds/*/draft/leave-out/": {"team": team},
        f"POST {cup}rounds/*/clocks/": {"step": "add", "sitting": 1, "rotation": 1, "minutes": 5},
        f"PATCH {cup}matches/*/": {"starts_at": moment, "venue": "Club", "postponed": False},
        f"PUT {cup}matches/*/absent/": why | {"absent": "home"},
        f"PUT {cup}matches/*/result/": why | {"games": [1, 0]},
        f"PUT {cup}matches/*/award/": why | {"winner": "away"},
        f"POST {cup}matches/*/deciding-game/": {"home_pair": 1, "away_pair": 2},
        f"POST {cup}alerts/*/settle/": why,
        f"POST {cup}confirm/": {"games": [{"id": game, "score": [1, 2]}]},
        "POST games/*/hands/": [
            hand | bonus | {"key": "k", "number": 2},
            {"key": "k", "number": 2, "end": "block", "winner": "home", "points": 40},
        ],
        "PUT games/*/hands/*/": why | {"record": record},
        "PUT games/*/result/": why | {"score": [100, 20], "time_up": False},
        "POST games/*/penalties/": penalty | {"key": "k"},
        "PATCH games/*/players/": why | {"home": [player, None], "away": [None, None]},
        "POST games/*/confirm/": why | {"score": [120, 45]},
        "POST games/*/dispute/": why | {"key": "k"},
        "POST games/*/swap/": why | {"game": beside.pk},
        "PATCH games/*/online/": seats | {"new_link": 0, "paused": True},
        "POST pads/*/entries/": [
            at_pad | {"game": str(blanks["uuid"]), "kind": "hand", "number": 2} | hand,
            at_pad | {"game": str(blanks["uuid"]), "kind": "penalty"} | penalty,
            {"key": "k", "kind": "call", "settles": "j"} | why,
        ],
        "POST pads/*/kept/": at_pad | {"kind": "hand", "number": 2, "points": 9},
        "PUT team-links/*/matches/*/result/": why | {"games": [1, 0]},
        "POST team-links/*/matches/*/result/confirm/": {"games": [1, 0]},
        "POST team-links/*/matches/*/result/dispute/": why | {"games": [1, 0]},
        "PATCH team-links/*/matches/*/": {
            "home": [player, None, None, None],
            "games": [{"id": game, "score": [100, 0]}],
        },
        "POST seasons/": scoring | {"slug": "next", "start_from": blanks["season"]},
        "PATCH seasons/*/": scoring,
        "PUT seasons/*/tournaments/*/": {"weight": 1.5},
        "POST seasons/*/seeds/*/": {"seen": [team], "pair_by_seeds": True},
        "POST seasons/*/directors/": {"name": "Rival"},
        "PATCH seasons/*/members/*/": {"name": "Ana", "club": "Sur", "tags": ["u21"]},
        "POST seasons/*/members/*/erase/": {"also": ["Pepe"], "dry_run": True},
        "POST seasons/*/decisions/": [
            {"kind": "joined", "member": blanks["person"], "other": f"p{player + 1}"},
            {"kind": "parted", "member": blanks["person"], "players": [player + 1]},
        ],
        f"PATCH {cup}mirror/": {"stopped": False, "links": True},
        "POST mirrors/": {"uuid": str(blanks["uuid"]), "slug": "far", "name": "Far", "sender": "a" * 64},
        "POST practice/": {"rules": "patio", "options": {"target": 50}, "bot": "club"},
        "POST seats/*/cede/": {"step": 1},
    }
    return {call: body if isinstance(body, list) else [body] for call, body in bodies.items()}
