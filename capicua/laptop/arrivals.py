from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from capicua.laptop.running import Laptop

Answer = Callable[[HttpRequest], HttpResponse]


def notice_phones(answer: Answer) -> Answer:
    """Lets the desk say that the first phone has arrived, which shows that no firewall stands in the way."""

    def noticing(request: HttpRequest) -> HttpResponse:
        if (laptop := Laptop.running) and not laptop.phones.phone_has_arrived:
            laptop.phones.saw(request.META.get("REMOTE_ADDR", ""))
        return answer(request)

    return noticing
