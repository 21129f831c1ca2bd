from django.http import HttpRequest

from capicua.laptop.running import Laptop


def notice_phone(request: HttpRequest, status: int, seconds: float) -> None:
    """Lets the desk say that the first phone has arrived, which shows that no firewall stands in the way."""
    if (laptop := Laptop.running) and not laptop.phones.phone_has_arrived:
        laptop.phones.saw(request.META.get("REMOTE_ADDR", ""))
