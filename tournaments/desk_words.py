"""What the desk says of entrants and to them, where a team and an individual need different sentences."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy


class DeskWords:
    # Entering and leaving.
    copy_them = _("Copy its teams and players too")
    disqualified = _("%(team)s is disqualified.")
    entered = _("%(team)s is entered.")
    entered_late = _("%(team)s is entered, and plays from round %(number)s.")
    gone = _("This team is no longer in the tournament.")
    leaving_help = _(
        "Its results stay, and its unfinished games become walkovers. Disqualifying also takes away its final place. "
        "Both can be undone."
    )
    name_taken = _("There is already a team called “%(name)s”.")
    new_name_help = _("A new line-up plays the games that have not begun. Earlier games keep who played them.")
    paired = _("%(team)s has been paired, so it stays in the tournament. Withdraw it instead.")
    removed = _("%(team)s is removed.")
    return_help = _("Its walkovers in earlier rounds stay.")
    returned = _("%(team)s is back in the tournament.")
    too_many = _("A tournament cannot have more than %(limit)s teams.")
    withdrawn = _("%(team)s is withdrawn.")
    # Drafts and rounds.
    both_absent = _("Both teams")
    bye_on_entering = _("This team has just entered, and would begin with a bye.")
    change_draft = _("Change the opponents")
    choose_two = _("Choose two different teams.")
    clubmates = _("These teams are of the same club.")
    draft_outdated = _(
        "Teams, results or settings have changed since this draft was made. Pair the round again, or publish it as it "
        "stands."
    )
    first = _("Team")
    games_each = _("Games for each pair")
    has_left = _("%(team)s has left, so its games will be walkovers.")
    has_no_match = _("This team has no match in the round.")
    leave_out = _("Leave the first team out")
    met_before = _("These teams have already met.")
    must_repeat = _("There are more rounds than opponents: from round %(number)s on, some must meet again.")
    neither_plays = _("Neither of these teams is in the round.")
    new_ranks = _("Teams with a new rank")
    other = _("Other team")
    pair_them = _("Make them meet")
    rested_before = _("This team has already had a bye.")
    round_outdated = _("Teams, results or settings have changed since round %(number)s was drafted. Check the draft.")
    unknown = _("The tournament has no team %(team)s.")
    # About finishing, deleting and erasing.
    deleting = _("This deletes “%(name)s” with its teams, games and log. It cannot be undone.")
    finishing = _("Finishing locks its results, teams and settings. Its pages stay, and a director can reopen it.")
    locked = _("Its results, teams and settings have been locked since %(when)s. Reopening it goes into the log.")
    whom_to_erase = _("Player or team")
    # About an entrant's link, and on paper.
    away_signs = _("Away captain")
    confirms_by_link = _("This game is for the opponents to confirm, from their team's link.")
    disputes = _("Your team disputes this game.")
    enter_first = _("Enter the teams first.")
    hand_out_slips = _("Cut these apart, and hand each to its captain alone.")
    home_signs = _("Home captain")
    keep_slip = _("For the captain: whoever has this link can act for the team, so keep it to yourself.")
    new_link = _("The team has a new link. Give it to the captain.")
    no_matches = _("Your matches appear here when a round is published. Keep this link within the team.")
    no_table_code = _("No such table has a code yet. The number of tables follows from the teams.")
    nobody_called = _("The tournament has no team called “%(name)s”.")
    to_do_again = _(
        "Do again what the desk did after that time: changes of teams, rounds published, paper sheets, "
        "corrections and confirmations."
    )
    workbook_holds = _("Standings, crosstable, entries, seating, games and hands, in one workbook.")


class DeskWordsForIndividuals(DeskWords):
    copy_them = _("Copy its players too")
    disqualified = pgettext_lazy("an individual", "%(team)s is disqualified.")
    entered = pgettext_lazy("an individual", "%(team)s is entered.")
    entered_late = pgettext_lazy("an individual", "%(team)s is entered, and plays from round %(number)s.")
    gone = _("This player is no longer in the tournament.")
    leaving_help = _(
        "The player's results stay. At a table with nothing entered, a resting player takes the seat, or else the "
        "other three rest. So type in the sheet first, if it has been played. Disqualifying also takes away the final "
        "place. Both can be undone."
    )
    name_taken = _(
        "“%(name)s” is already entered. If this is someone else, add a second surname, a nickname or the club, "
        "so that the seating and the standings tell them apart."
    )
    new_name_help = _("A new name shows in past games too. Someone else needs an entry of their own.")
    paired = _("%(team)s has been in a round, and so stays in the tournament. Withdraw the player instead.")
    removed = pgettext_lazy("an individual", "%(team)s is removed.")
    return_help = _("From then on, the player takes back any seat that has no score yet.")
    returned = pgettext_lazy("an individual", "%(team)s is back in the tournament.")
    too_many = _("A tournament cannot have more than %(limit)s players.")
    withdrawn = pgettext_lazy("an individual", "%(team)s is withdrawn.")

    both_absent = _("Both pairs")
    bye_on_entering = _("This player has just entered, and would begin by resting.")
    change_draft = _("Change who sits where")
    choose_two = _("Choose two different players.")
    clubmates = _("Two of these players are of the same club.")
    draft_outdated = _(
        "Players, results or settings have changed since this draft was made. Pair the round again, or publish it as "
        "it stands."
    )
    first = _("Player")
    games_each = _("Games for each player")
    has_left = _("%(team)s has left, so a resting player will take the seat, or else the other three rest.")
    has_no_match = _("This player has no table in the round.")
    leave_out = _("Leave the first player out")
    met_before = _("Two of these players have already been partners.")
    must_repeat = _("There are more rounds than partners: from round %(number)s on, some must be partners again.")
    neither_plays = _("Neither of these players is in the round.")
    new_ranks = _("Players with a new rank")
    other = _("Other player")
    pair_them = _("Make them partners")
    rested_before = _("This player has rested more often than others who play.")
    round_outdated = _("Players, results or settings have changed since round %(number)s was drafted. Check the draft.")
    unknown = _("The tournament has no player %(team)s.")
    deleting = _("This deletes “%(name)s” with its players, games and log. It cannot be undone.")
    finishing = _("Finishing locks its results, players and settings. Its pages stay, and a director can reopen it.")
    locked = _("Its results, players and settings have been locked since %(when)s. Reopening it goes into the log.")
    whom_to_erase = _("Player")
    away_signs = _("Away")
    confirms_by_link = _("This game is for one of the opponents to confirm, from their own link.")
    disputes = _("You dispute this game.")
    enter_first = _("Enter the players first.")
    hand_out_slips = _("Cut these apart, and hand each to its player alone.")
    home_signs = _("Home")
    keep_slip = _("Whoever has this link can act in your name, so keep it to yourself.")
    new_link = _("The player has a new link. Give it to them.")
    no_matches = _("Your games appear here when a round is published. Keep this link to yourself.")
    no_table_code = _("No such table has a code yet. The number of tables follows from the players.")
    nobody_called = _("The tournament has no player called “%(name)s”.")
    to_do_again = _(
        "Do again what the desk did after that time: changes of players, rounds published, paper sheets, "
        "corrections and confirmations."
    )
    workbook_holds = _("Standings, entries, seating, games and hands, in one workbook.")
