from tests import builders


def test_a_misspelt_field_is_refused_by_name_and_nothing_is_stored(api):
    game = builders.first_game(rules="patio")
    hand = {"key": "a", "number": 1, "end": "domino", "winner": "home", "pips": [4, 31], "bonus": []}
    answers = [
        api.post(f"/api/v1/games/{game.pk}/hands/", hand),
        api.put(f"/api/v1/games/{game.pk}/result/", {"score": [200, 10], "timeup": True}),
    ]
    assert [(answer.status_code, next(iter(answer.json()))) for answer in answers] == [(400, "bonus"), (400, "timeup")]
    game.refresh_from_db()
    assert game.state == "waiting"


def test_a_misspelt_query_is_refused_where_the_call_would_store_something(api):
    cup = builders.tournament(0)
    roster = b"team,player\nSur,Ana\n"
    answer = api.post("/api/v1/tournaments/cup/roster/?dryrun=true", roster, content_type="text/csv")
    assert (answer.status_code, next(iter(answer.json())), cup.teams.count()) == (400, "dryrun", 0)
    assert api.get("/api/v1/tournaments/cup/standings/?fresh=1").status_code == 200
    assert api.post("/api/v1/tournaments/cup/teams/?fresh=1", {"name": "Sur"}).status_code == 201
