"""Every button of every POST form, with a way to reach it and what it does when its page has gone stale."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field

from tests.forms import scenes as s
from tests.seasons import desk_scenes as y


@dataclass(frozen=True)
class Row:
    """Unless it says otherwise, the same sent from a second page that was opened before must change nothing."""

    template: str
    # The button's name, or `name=value`.
    press: str
    scene: Callable
    # Here and in what is typed, blanks are filled from the scene. A value of one blank that holds bytes is a file.
    page: str
    typed: dict = field(default_factory=dict)
    _: KW_ONLY
    # Where several forms of the page have such a button: a field that this one has, or a part of its address.
    having: str = ""
    # The button's name as the template spells it, if that is another.
    spelt: str | None = None
    # A button to press first, for a form that stands only on the answer to it.
    after: str | None = None
    signed_in: bool = True
    # The same from a second page is another deed: a second fine, a second invitation.
    adds: bool = False
    # For a form that edits stored values: another value for the typed field, and a value for another field.
    rival: dict | None = None
    beside: dict | None = None
    asks: str = "While this page was open"


DESK = "/desk/cup/"
TEAM = DESK + "teams/{team.pk}/"
DRAFT = DESK + "rounds/1/draft/"
ROUND = DESK + "rounds/1/"
MATCH = DESK + "rounds/matches/{match.pk}/"
GAME = DESK + "games/{game.pk}/"
FLOOR = DESK + "floor/"
PEOPLE = DESK + "settings/people/"
LOGOS = DESK + "settings/logos/"
FINISH = DESK + "settings/finish/"
SEASON = "/seasons/year/"
MEMBER = SEASON + "register/{person}/"
MIRROR = DESK + "files/mirror/"
NEW_ACCOUNT = {"username": "Marta", "password": s.PASSWORD}
HAND = {"hand-winner": "home", "hand-points": "25"}
PENALTY = {"penalty-against": "home", "penalty-points": "20", "penalty-reason": "Talking"}
GAMES = {"games_{match.pk}_home": "3", "games_{match.pk}_away": "1"}
OTHER_GAMES = {"games_{match.pk}_home": "2", "games_{match.pk}_away": "2"}
SCORE = {"result-home": "200", "result-away": "130"}

# fmt: off
ROWS = [
    Row("accounts/setup", "", s.first_start, "/setup/{key}/", NEW_ACCOUNT, signed_in=False),
    Row("accounts/account", "change_password", s.accounts, "/account/",
        {"old_password": s.PASSWORD, "password": "cinco doble 55"}),
    Row("accounts/account", "make_token", s.accounts, "/account/", adds=True),
    Row("accounts/account", "revoke", s.accounts, "/account/"),
    Row("accounts/accounts", "allow", s.accounts, "/accounts/"),
    Row("accounts/accounts", "forbid", s.accounts, "/accounts/"),
    Row("home", "", s.nothing, "/", having="/demo/"),
    Row("setup/new_tournament", "", s.nothing, "/new/", {"name": "Copa"}, adds=True),
    Row("setup/new_tournament", "", s.nothing, "/new/?start=single_match", {"home_name": "Norte", "away_name": "Sur"},
        adds=True),
    Row("setup/settings", "", s.entered, DESK + "settings/", {"venue": "Club"},
        rival={"venue": "Hall"}, beside={"target": "150"}),
    Row("setup/settings", "seen", s.scored, DESK + "settings/", {"time_limit": "30"},
        after="", spelt="{{ preview.button }}", rival={"time_limit": "20"}, beside={"rounds": "2"}),
    Row("setup/finish", "finish", s.published, FINISH),
    Row("setup/finish", "reopen", s.finished, FINISH),
    Row("setup/finish", "delete", s.entered, FINISH, {"confirm": "Cup"}),
    Row("staff/staff", "invite", s.with_people, PEOPLE, adds=True),
    Row("staff/staff", "withdraw", s.with_people, PEOPLE),
    Row("staff/staff", "make_director", s.with_people, PEOPLE),
    Row("staff/staff", "make_referee", s.with_people, PEOPLE),
    Row("staff/staff", "remove", s.with_people, PEOPLE),
    Row("staff/join", "", s.with_people, "/join/{key}/", NEW_ACCOUNT, signed_in=False),
    Row("erasure/form", "", s.entered, DESK + "settings/erase/{player.pk}/"),

    Row("teams/teams", "", s.entered, DESK + "teams/", {"name": "Sur", "players": "Ana\nEva"}),
    Row("teams/teams", "here", s.entered, DESK + "teams/"),
    Row("teams/teams", "", s.half_checked_in, DESK + "teams/", having="/check-in/"),
    Row("teams/team", "save", s.entered, TEAM, {"club": "Sur"}, rival={"club": "Norte"}, beside={"name": "Tigres"}),
    Row("teams/team", "remove", s.entered, TEAM),
    Row("teams/team", "substitute", s.entered, TEAM,
        {"substitution-leaving": "{player.pk}", "substitution-name": "Eva"}),
    Row("teams/team", "adjust", s.entered, TEAM, {"adjustment-points": "-10", "adjustment-reason": "Late"}, adds=True),
    Row("teams/team", "add_reserve", s.entered, TEAM, {"reserve-name": "Eva", "reserve-licence": "7"}),
    Row("discipline/suspensions", "suspend", s.entered, TEAM + "suspensions/",
        {"player": "{player.pk}", "reason": "Insults"}),
    Row("discipline/suspensions", "lift", s.suspended, TEAM + "suspensions/"),
    Row("discipline/lineup", "", s.suspended, DESK + "rounds/matches/{match.pk}/line-ups/{team.pk}/",
        {"place_1": "{reserve.pk}"}, rival={"place_1": "{other_reserve.pk}"}, beside={"place_2": ""}),
    Row("teams/team", "cancel", s.fined_and_withdrawn, TEAM),
    Row("teams/team", "status=withdrawn", s.entered, TEAM),
    Row("teams/team", "status=active", s.fined_and_withdrawn, TEAM),
    Row("teams/player", "", s.entered, TEAM + "players/{player.pk}/", {"licence": "7"},
        rival={"licence": "8"}, beside={"name": "Ana Gil"}),

    Row("sign_ups/form", "", s.sign_up_open, "/t/cup/sign-up/",
        {"player_1": "Ana", "player_2": "Eva", "contact": "555 0100"}, signed_in=False),
    Row("sign_ups/entry", "save", s.signed_up, "/entry/{entry.key}/", {"club": "Sur"}, signed_in=False,
        rival={"club": "Norte"}, beside={"player_2": "Luz"}),
    Row("sign_ups/entry", "cancel", s.signed_up, "/entry/{entry.key}/", signed_in=False),
    *(Row("sign_ups/entries", press, s.signed_up, DESK + "teams/sign-ups/")
        for press in ("accept_all", "delete_up_to")),
    *(Row("sign_ups/row", press, s.signed_up, DESK + "teams/sign-ups/")
        for press in ("accept", "anyway", "refuse", "put_back", "paid", "unpaid", "delete")),
    Row("carry_over/choose", "", s.with_an_earlier_tournament, DESK + "teams/carry-over/?source=earlier"),

    Row("files/roster_form", "", s.entered, DESK + "teams/import/", {"text": "Ana / Eva"}, adds=True),
    Row("files/preview", "", s.roster_sent, DESK + "teams/import/{upload.pk}/"),
    Row("files/preview", "mend=3:left_out", s.roster_sent, DESK + "teams/import/{upload.pk}/"),
    Row("files/preview", "fewer_pairs", s.roster_of_smaller_teams, DESK + "teams/import/{upload.pk}/"),
    Row("files/sheets_form", "", s.sheets_exported, DESK + "files/", {"file": "{sheets}"}, having="/files/", adds=True),
    Row("files/import", "sheet", s.workbook_sent, DESK + "files/imports/{upload.pk}/"),
    Row("files/import", "replace", s.correction_sent, DESK + "files/imports/{upload.pk}/"),
    Row("files/import_archive", "", s.with_an_archive, "/archives/new/", {"file": "{archive}"}, adds=True),

    Row("rounds/seeds", "", s.entered, DESK + "rounds/seeds/", {"seed_{last.pk}": "3"}, rival={"seed_{last.pk}": "1"},
        beside={"seed_{second.pk}": "1"}),
    Row("carry_over/proposed_seeds", "", s.after_a_played_tournament,
        DESK + "rounds/seeds/from-places/?source=earlier"),
    Row("rounds/seeds", "draw", s.entered, DESK + "rounds/seeds/"),
    Row("rounds/draft_button", "draft", s.entered, DESK),
    Row("rounds/publish_button", "", s.entered, DESK, having="/publish/"),
    Row("rounds/publish_all", "", s.league, DESK, having="/schedule/"),
    Row("calendar/desk", "", s.league, DESK + "calendar/", {"first": "2077-01-15", "time": "20:30"},
        rival={"first": "2077-01-22", "time": "20:30"}),
    Row("rounds/without_missing", "without_missing", s.half_checked_in, DESK),
    Row("rounds/draft", "again", s.outdated_draft, DRAFT),
    Row("rounds/draft", "outdated", s.outdated_draft, DRAFT),
    Row("rounds/draft", "discard", s.drafted, DRAFT),
    Row("rounds/draft", "change=swap", s.drafted, DRAFT, {"one": "{team.pk}", "other": "{last.pk}"}),
    Row("rounds/draft", "change=leave_out", s.drafted, DRAFT, {"one": "{team.pk}"}),
    Row("rounds/draft", "move", s.drafted, DRAFT, {"team": "{team.pk}", "first_table": "4"}),
    Row("rounds/terms", "", s.published, ROUND + "terms/", {"target": "150"},
        rival={"target": "100"}, beside={"starts_at": "2027-03-06T10:30"}),
    Row("rounds/round_actions", "", s.published, ROUND, having="/take-back/"),
    Row("rounds/late_match", "", s.with_a_late_team, ROUND, having="/pair/"),
    Row("rounds/late_table", "", s.with_a_late_player, ROUND, having="/pair/"),
    Row("rounds/seats", "change=swap", s.individuals, ROUND + "seats/", {"one": "{first.pk}", "other": "{last.pk}"}),
    Row("rounds/seats", "change=absent", s.individuals, ROUND + "seats/", {"one": "{first.pk}"}),
    Row("rounds/seat_notices", "change=present", s.with_an_absent_player, ROUND),
    Row("rounds/match", "one", s.individuals, MATCH),
    Row("rounds/round", "finish", s.played_out, ROUND),
    Row("rounds/match", "plan", s.published, MATCH, {"starts_at": "2027-03-06T10:30"},
        rival={"starts_at": "2027-03-07T11:00"}, beside={"postponed": "on"}),
    Row("rounds/match", "absence", s.published, MATCH, {"absent": "away"}),
    Row("rounds/match", "present", s.absent, MATCH),
    Row("rounds/award", "award", s.result_reported, MATCH, {"award-winner": "away", "award-reason": "No licence"},
        rival={"award-winner": "home", "award-reason": "Late"}),
    Row("rounds/award", "undo_award", s.awarded, MATCH),
    Row("rounds/results", "", s.by_games, ROUND + "results/", GAMES, rival=OTHER_GAMES),
    Row("rounds/match", "decide", s.level, MATCH),
    Row("rounds/match", "drop", s.with_a_deciding_game, MATCH),

    Row("floor/game", "save_hand", s.published, GAME, HAND),
    Row("floor/game", "save_result", s.scored, GAME, SCORE, rival={"result-away": "140"}),
    Row("floor/game", "clear_result", s.scored, GAME),
    Row("floor/seats", "", s.scored, GAME + "players/", {"seat_0": "{home.lineup[2].pk}"},
        rival={"seat_0": "{home.lineup[3].pk}"}, beside={"seat_1": "{away.lineup[2].pk}"}),
    Row("floor/hand", "", s.under_way, GAME + "hands/1/", {"hand-points": "35"}, rival={"hand-points": "40"}),
    Row("floor/hand", "undo", s.under_way, GAME + "hands/2/"),
    Row("floor/game_rulings", "penalty", s.published, GAME, PENALTY, adds=True),
    Row("floor/game_rulings", "withdraw", s.under_way, GAME),
    Row("floor/game_rulings", "swap", s.scored, GAME, having="swap-sitting"),
    Row("floor/game_rulings", "swap", s.scored, GAME,
        {"swap-table": "2", "swap-rotation": "1", "swap-reason": "Mixed"}),
    Row("floor/game_rulings", "sides", s.scored, GAME, {"sides-reason": "Mixed"}),
    Row("floor/game_rulings", "dispute", s.scored, GAME, {"dispute-reason": "It was 130"}),
    Row("floor/game_standing", "confirm", s.disputed, GAME),
    Row("floor/grid", "", s.published, ROUND + "grid/", {"home_{game.pk}": "200", "away_{game.pk}": "90"},
        rival={"home_{game.pk}": "200", "away_{game.pk}": "80"}, asks="200–80 has been entered meanwhile"),
    Row("floor/to_confirm", "games", s.to_confirm, FLOOR),
    Row("floor/clock", "step=add", s.clock_running, FLOOR, adds=True),
    Row("floor/clock", "step=pause", s.clock_running, FLOOR),
    Row("floor/alert", "", s.disputed, FLOOR, having="/alerts/"),
    Row("floor/alert", "keep", s.entries_refused, FLOOR),
    Row("floor/alert", "use", s.entries_refused, FLOOR),
    Row("floor/alert", "follow", s.entries_refused, FLOOR),
    *(Row("floor/alert", choice, s.entry_refused, FLOOR, spelt="{{ option.choice }}")
        for choice in ("stored", "phone", "stored_first", "phone_first")),
    Row("floor/alert", "into", s.entry_refused, FLOOR, {"table": "2", "rotation": "1"}),
    Row("floor/tables", "referee_{referee}", s.with_people, FLOOR + "tables/", {"referee_{referee}-tables": "2"},
        spelt="{{ form.prefix }}", rival={"referee_{referee}-tables": "3"}),
    Row("floor/way_in", "", s.published, FLOOR + "tables/1/", adds=True),
    Row("floor/way_in", "", s.published, FLOOR + "links/{team.pk}/", adds=True),
    Row("paper/cards", "", s.entered, DESK + "hall/cards/"),
    Row("logos/logos", "set_logo", s.sponsored, LOGOS, {"file": "{picture}"}),
    Row("logos/logos", "add_sponsor", s.sponsored, LOGOS, {"name": "Ron Sol", "file": "{picture}"}),
    Row("logos/logos", "remove={logo.uuid}", s.sponsored, LOGOS),
    Row("logos/logos", "remove", s.sponsored, LOGOS),
    Row("logos/logos", "first", s.sponsored, LOGOS),
    Row("paper/print_and_project", "announce", s.entered, DESK + "hall/", {"text": "Round 2 is at four."}),
    Row("paper/print_and_project", "take_down", s.with_people, DESK + "hall/"),

    Row("captains/report", "", s.for_captains, "/team/{home.link_key}/matches/{match.pk}/",
        {"home_{game.pk}_points": "200", "away_{game.pk}_points": "90"}, signed_in=False,
        rival={"home_{game.pk}_points": "200", "away_{game.pk}_points": "80"},
        beside={"home_{games[1].pk}_points": "70", "away_{games[1].pk}_points": "210"}),
    Row("captains/result", "", s.by_games, "/team/{home.link_key}/matches/{match.pk}/result/", GAMES,
        signed_in=False, rival=OTHER_GAMES),
    Row("captains/result_answer", "", s.result_reported, "/team/{away.link_key}/", signed_in=False),
    Row("captains/result_answer", "dispute", s.result_reported, "/team/{away.link_key}/", {"reason": "It was 2-2"},
        signed_in=False),
    Row("captains/team", "games", s.to_confirm, "/team/{away.link_key}/", signed_in=False),
    Row("captains/sheet", "", s.to_confirm, "/team/{away.link_key}/", signed_in=False),
    Row("captains/sheet", "dispute", s.to_confirm, "/team/{away.link_key}/", {"reason": "It was 130"}, signed_in=False),

    Row("online/arrange", "arrange", s.on_screen, GAME + "online/", {"turn_seconds": "30"},
        rival={"turn_seconds": "45"}, beside={"seat_1": "club"}),
    Row("mirror/mirror", "stop", s.mirrored, MIRROR),
    Row("mirror/mirror", "resume", s.mirror_stopped, MIRROR),
    Row("mirror/mirror", "links_there", s.mirrored, MIRROR),
    Row("mirror/mirror", "links_here", s.links_lead_to_mirror, MIRROR),
    Row("mirror/mirror", "forget", s.mirrored, MIRROR),
    Row("online/arrange", "pause", s.on_screen, GAME + "online/"),
    Row("online/arrange", "resume", s.paused, GAME + "online/"),
    Row("online/arrange", "resume", s.on_screen, GAME + "online/"),
    Row("online/arrange", "seat", s.on_screen, GAME + "online/", adds=True),
    Row("online/arrange", "wood", s.on_screen, GAME + "online/"),
    Row("online/practice_form", "", s.nothing, "/practice/", signed_in=False, adds=True),
    Row("online/practice_form", "friends", s.nothing, "/practice/", signed_in=False, adds=True),
    Row("online/join", "seat", s.friends_invited, "/practice/{table.key}/", signed_in=False),

    Row("seasons/desk/seasons", "make", s.nothing, "/seasons/", {"name": "Year"}, adds=True),
    Row("seasons/desk/seasons", "import", y.archived, "/seasons/", {"file": "{archive}"}, adds=True),
    Row("seasons/desk/events", "", y.empty, SEASON, {"tournaments": "{cup.pk}"}),
    Row("seasons/desk/event", "save", y.in_doubt, SEASON + "events/one/", {"weight": "2.50"}, rival={"weight": "3"}),
    Row("seasons/desk/event", "remove", y.in_doubt, SEASON + "events/one/"),
    Row("seasons/desk/settings", "save", y.empty, SEASON + "settings/", {"win_points": "2"},
        rival={"win_points": "3"}, beside={"place_points": "5, 3"}),
    Row("seasons/desk/settings", "add", y.empty, SEASON + "settings/", {"director-name": "Rosa"}),
    Row("seasons/desk/settings", "remove", y.shared, SEASON + "settings/"),
    Row("seasons/desk/settings", "delete", y.empty, SEASON + "settings/", {"confirm": "Year"}),
    Row("seasons/desk/questions", "join", y.in_doubt, SEASON + "questions/"),
    Row("seasons/desk/questions", "apart", y.in_doubt, SEASON + "questions/"),
    Row("seasons/desk/questions", "confirm", y.in_doubt, SEASON + "questions/"),
    Row("seasons/desk/questions", "undo", y.decided, SEASON + "questions/"),
    Row("seasons/desk/member", "save", y.in_doubt, MEMBER, {"club": "Sur"},
        rival={"club": "Norte"}, beside={"name": "Ana Gil Paz"}),
    Row("seasons/desk/member", "reset", y.decided, MEMBER),
    Row("seasons/desk/member", "part", y.in_doubt, MEMBER, {"players": "{second.pk}"}),
    Row("seasons/desk/member", "join", y.in_doubt, MEMBER + "?q=jose"),
    Row("erasure/form", "", y.in_doubt, MEMBER + "erase/"),
]
# fmt: on

# These store nothing of a tournament or an account, and do no harm twice. Each names the tests that send it.
ELSEWHERE = {
    "tests/files/test_mending.py": [("files/preview", "apply"), ("files/preview", "forget"), ("files/preview", "turn")],
    "tests/tournaments/test_accounts.py": [("accounts/login", "")],
    "tests/forms/test_once.py": [("base", "")],
    # These need a second installation.
    "tests/publishing/mirror/test_desk.py": [("mirror/token_form", "start"), ("mirror/mirror", "remove")],
    "tests/gameplay/pad": [("pad/code", "")],
    "tests/desk/test_backups.py": [("files/files", ""), ("floor/backup_notices", ""), ("floor/restored", "")],
    # The laptop's own pages exist only in a running `serve`.
    "tests/laptop": [
        ("laptop/choose_backup", ""),
        ("laptop/choose_backup", "found"),
        ("laptop/confirm_restore", ""),
        ("laptop/restored", ""),
        *[("laptop/computer", "copy_to")] * 2,
        ("laptop/computer", "stop_copying"),
        *[("laptop/phones", "keep_out")] * 2,
        ("laptop/phones", "let_in"),
    ],
}
