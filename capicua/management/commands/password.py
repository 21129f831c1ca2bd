import sys
from getpass import getpass
from typing import Any

from django.core.management import CommandParser
from django.utils.translation import gettext as _

from capicua.management.base import CapicuaCommand
from common.refusals import Refusal
from tournaments.accounts.credentials import set_password, user_named
from tournaments.models import User


class Command(CapicuaCommand):
    help = _("Sets a new password, typed or piped in, and lifts a lock-out.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME")

    def handle(self, name: str, **options: Any) -> None:
        user = user_named(name)
        if user is None:
            known = ", ".join(User.objects.order_by("username").values_list("username", flat=True)) or "—"
            raise Refusal(_("Nobody is called “%(name)s”. The accounts: %(known)s") % {"name": name, "known": known})
        set_password(user, _ask())
        self.stderr.write(_("%(name)s can sign in with the new password.") % {"name": user}, style_func=str)


def _ask() -> str:
    """The password is never an argument, which would stay in the shell's history."""
    if not sys.stdin.isatty():
        return sys.stdin.readline().rstrip("\r\n")
    try:
        password = getpass(_("New password:") + " ")
        if getpass(_("The same again:") + " ") == password:
            return password
    except EOFError as error:
        raise Refusal(_("No password was typed.")) from error
    raise Refusal(_("The two passwords differ."))
