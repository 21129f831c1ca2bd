"""Which addresses a tournament may be sent to. Nothing here connects to one."""

from ipaddress import ip_address

from django.utils.translation import gettext as _
from urllib3.exceptions import LocationParseError
from urllib3.util import Url, parse_url

from common.refusals import Refusal
from tournaments import limits


def clean_address(typed: str) -> str:
    """Returns the address of an installation, with no slash at its end. It is read by the parser that will connect."""
    typed = typed.strip()
    try:
        url = parse_url(typed if "://" in typed else f"https://{typed}")
    except LocationParseError:
        url = Url()
    address = Url(url.scheme, host=url.host, port=url.port).url
    has_more = url.auth or url.query or url.fragment or url.path not in (None, "/")
    if not url.host or has_more or len(address) > limits.NAME_LENGTH or any(map(str.isspace, typed)):
        message = _("Give only the address of the other Capicúa's first page, such as https://domino.example.org")
        raise Refusal(message, field="url")
    if url.scheme != "https" and not (url.scheme == "http" and _is_loopback(url.host)):
        raise Refusal(_("The address must begin with https://"), code="not_https", field="url")
    return address


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"
