"""What the table's and the replay's scripts say."""

from django.utils.translation import gettext_lazy as _

from tournaments.variants import BONUS_LABELS

BOARD_TEXTS = {
    "pass": _("Pass"),
    "bot": _("Bot"),
    "tiles_left": _("Tiles left: %(count)s"),
    "pips": _("Pips: %(count)s"),
    "plays": _("%(name)s plays %(tile)s."),
    "passes": _("%(name)s passes."),
    "timed_out": _("Time ran out for %(name)s, so a bot played %(tile)s."),
    "ends": _("The ends are %(left)s and %(right)s."),
    "line": _("The line: %(tiles)s"),
    "no_line": _("No tile has been played yet."),
}

TABLE_TEXTS = BOARD_TEXTS | {
    "you": _("You"),
    "us": _("Us"),
    "them": _("Them"),
    "hand_number": _("Hand %(number)s"),
    "target": _("to %(target)s"),
    "time_up": _("Time is up"),
    "not_here": _("Not here yet"),
    "your_turn": _("Your turn."),
    "you_open": _("You open."),
    "you_pass": _("You have no tile that fits, so you pass."),
    "you_play": _("You play %(tile)s."),
    "waiting": _("Waiting for %(name)s."),
    "hurry": _("Ten seconds left."),
    "which_end": _("On which end?"),
    "on_end": _("On the %(number)s"),
    "cede": _("Let my partner open"),
    "does_not_fit": _("That tile cannot be played now."),
    "paused": _("The referee has paused the game."),
    "hand_over": _("Pass the device to %(name)s."),
    "show_tiles": _("Show my tiles"),
    "went_out": _("%(name)s went out"),
    "you_went_out": _("You went out"),
    "block": _("Block"),
    "no_points": _("No points"),
    "next_hand": _("Next hand"),
    "replay": _("Replay"),
    "you_win": _("You win the game!"),
    "winners": _("Winners: %(side)s."),
    "game_over": _("The game is over."),
    "stopped": _("This game is no longer being played."),
    "set_aside": _("The desk has changed the sheet, so the tiles are dealt again."),
    "again": _("Play again"),
    "sheet": _("The score sheet"),
    "not_sent": _("The play was not sent. Check the connection and try again."),
    "seed_line": _("Seed of the deal: %(seed)s"),
    "capicua": BONUS_LABELS["capicua"],
}

REPLAY_TEXTS = BOARD_TEXTS | {
    "opens": _("%(name)s opens."),
    "play_of": _("Play %(number)s of %(total)s"),
    "reviewing": _("The master bot is going over the plays…"),
    "no_marks": _("No play cost much. Well played by all four."),
    "no_review": _("The review could not be fetched. Reload the page to try again."),
    "better": _("%(name)s played %(made)s. Better was %(better)s."),
    "chances": _("Chance to win the hand: %(better)s in place of %(made)s."),
    "lead": _("Points ahead on average: %(better)s in place of %(made)s."),
    "tile_on_end": _("%(tile)s on the %(number)s"),
}
