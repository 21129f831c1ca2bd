"""What the pages call each kind of entrant. These are whole sentences, since the nouns differ in gender."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy


class TeamWords:
    one = _("Team")
    many = _("Teams")
    counted = ngettext_lazy("%(count)s team", "%(count)s teams", "count")
    add = _("Add the team")
    add_one = _("Add a team")
    bring_back = _("Bring the team back")
    codes_and_links = _("Each table's code, each team's link, and the referees' tables.")
    come_first = _("First, the teams")
    disqualify = _("Disqualify the team")
    enter = _("Enter the teams")
    import_list = _("Import the teams")
    is_absent = _("A team is absent")
    left_out = _("Left out, as it seems to be no team or player")
    link = _("The team's link")
    link_warning = _("Whoever has a team's link can confirm and dispute in its name. Give it to the captain alone.")
    links = _("Team links")
    mend_list = _(
        "Mend the list below. The surest way is a team's name with a colon after it, then a "
        "player on each line, and an empty line before the next team."
    )
    mine = _("My team")
    name = _("Team name")
    none_yet = _("No teams yet")
    one_by_one = _("Or type them one by one")
    plan_match = _("Date, venue or an absent team")
    players_help = _("One on each line. The first two are pair 1, and so on; the rest are reserves.")
    remove = _("Remove the team")
    save = _("Save the team")
    search = _("Type the name of a player or a team.")
    seed_help = _("Type the place that a team should have, and the others make room.")
    this_is_mine = _("This is my team")
    too_few = _("A round needs at least two teams.")
    withdraw = _("Withdraw the team")


class PairWords(TeamWords):
    one = _("Pair")
    many = _("Pairs")
    counted = ngettext_lazy("%(count)s pair", "%(count)s pairs", "count")
    add = _("Add the pair")
    add_one = _("Add a pair")
    bring_back = _("Bring the pair back")
    codes_and_links = _("Each table's code, each pair's link, and the referees' tables.")
    come_first = _("First, the pairs")
    disqualify = _("Disqualify the pair")
    enter = _("Enter the pairs")
    import_list = _("Import the pairs")
    is_absent = _("A pair is absent")
    left_out = _("Left out, as it seems to be no pair")
    link = _("The pair's link")
    link_warning = _("Whoever has a pair's link can confirm and dispute in its name. Give it to that pair alone.")
    links = _("Pair links")
    mend_list = _("Mend the list below. The surest way is a pair on each line, with a slash between its players.")
    mine = _("My pair")
    name = _("Name of the pair")
    none_yet = _("No pairs yet")
    one_by_one = _("Or type the pairs one by one")
    plan_match = _("Date, venue or an absent pair")
    players_help = _("One on each line. Any after the second are reserves.")
    remove = _("Remove the pair")
    save = _("Save the pair")
    search = _("Type the name of a player or a pair.")
    seed_help = _("Type the place that a pair should have, and the others make room.")
    this_is_mine = _("This is my pair")
    too_few = _("A round needs at least two pairs.")
    withdraw = _("Withdraw the pair")


class PlayerWords(TeamWords):
    one = _("Player")
    many = _("Players")
