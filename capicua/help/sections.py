"""Says which section of the guides explains each page. Sections go by their English anchors, and pages by route."""

from django.urls import reverse

from tournaments.models import Tournament

USUAL = {
    "directors#1-start-it-the-day-before": "setup login account accounts",
    "directors#2-make-the-tournament": "new_tournament desk_settings desk_logos",
    "directors#3-enter-the-teams": "desk_teams desk_roster desk_roster_preview desk_sign_ups desk_sign_up",
    "directors#4-publish-round-1": (
        "desk desk_round desk_publish desk_draft desk_seeds desk_seeds_from_places desk_round_terms desk_paper "
        "paper_seating paper_names"
    ),
    "directors#5-take-the-scores": (
        "desk_grid desk_import paper_sheets paper_spare_sheet paper_filled_sheets paper_match_sheets"
    ),
    "directors#on-phones": "laptop desk_floor desk_tables desk_table desk_link paper_cards paper_slips",
    "directors#6-go-on-to-the-diplomas": (
        "desk_finish desk_files paper_standings paper_clubs paper_crosstable paper_diplomas"
    ),
    "directors#an-individual-event": "desk_seats",
    "directors#when-this-happens-do-that": (
        "desk_match desk_lineup desk_game desk_hand desk_game_players desk_online desk_alert desk_suspensions "
        "desk_team desk_player desk_erase desk_erase_player desk_log import_archive"
    ),
    "leagues#2-make-the-calendar": "desk_calendar paper_calendar",
    "leagues#3-enter-the-results": "desk_results",
    "championships#teams-pairs-and-individuals-from-one-list": "desk_carry_over",
    "championships#two-directors": "desk_staff join",
    "championships#replace-the-laptop": (
        "laptop_restore laptop_confirm_restore laptop_restored setup_restore setup_confirm_restore"
    ),
    "championships#a-live-mirror": "desk_mirror",
    "championships#a-season": "seasons season_desk season_desk_event season_settings season_log",
    "championships#who-is-who": "season_register season_questions season_member season_erase",
    "championships#next-years-seeds": "season_seeds",
    "referees#open-a-table": "pad_code referee_tables",
    "referees#enter-a-hand": "pad referee_pad",
    "players#where-do-i-sit": "find team latest_round round calendar",
    "players#how-are-we-doing": (
        "standings pair_standings player_standings club_standings crosstable bracket ranks records"
    ),
    "players#why-are-we-below-them": "why totals rules",
    "players#is-a-score-wrong": "match game",
    "players#how-do-i-share-the-results": "share_table share_podium share_round share_match",
    "players#for-captains": "team_link team_link_confirm team_link_game team_link_match team_link_result",
    "players#how-do-i-sign-up": "sign_up entry_link",
    "players#can-i-play-on-my-phone": "practice practice_replay replay pad_online referee_online",
    "players#where-am-i-in-the-season": "season season_ranking season_clubs season_person season_print",
}
FOR_A_DIRECTOR = {
    "directors#2-make-the-tournament": "home",
    "championships#the-ranking-and-its-website": "season season_ranking season_clubs season_person season_print",
}
IN_A_LEAGUE = {
    "leagues#1-start-the-league": "desk_settings desk_teams desk_roster desk_roster_preview",
    "leagues#2-make-the-calendar": "desk desk_seeds",
    "leagues#3-enter-the-results": "desk_round desk_grid paper_match_sheets",
    "leagues#4-let-the-captains-report": "desk_floor desk_tables desk_link desk_alert paper_slips",
    "leagues#5-share-each-round": "share_round share_table",
    "leagues#when-this-happens-do-that": "desk_team desk_player desk_match desk_lineup desk_suspensions",
}
IN_A_SINGLE_MATCH = {"leagues#a-single-match": "desk desk_round"}
# No tournament exists yet to tell its kind, so the starting point that is chosen does.
STARTING_WITH = {
    "club_league": {"leagues#1-start-the-league": "new_tournament"},
    "single_match": {"leagues#a-single-match": "new_tournament"},
}


def address_of_help(route: str | None, tournament: Tournament | None, *, is_director: bool, start: str | None) -> str:
    """A page that no section explains, such as a visitor's home page, leads to the list of guides."""
    tables = [FOR_A_DIRECTOR, USUAL] if is_director else [USUAL]
    if start in STARTING_WITH:
        tables.insert(0, STARTING_WITH[start])
    if tournament and tournament.is_league:
        tables.insert(0, IN_A_LEAGUE)
    if tournament and tournament.is_single_match:
        tables.insert(0, IN_A_SINGLE_MATCH)
    for table in tables:
        for section, routes in table.items():
            if route in routes.split():
                guide, anchor = section.split("#")
                return f"{reverse('help_page', args=[guide])}#{anchor}"
    return reverse("help")
