"""The page “This computer”: the networks that phones are let in from, and the second copy."""

from collections.abc import Hashable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

import live
from capicua.laptop.drives import folders_on_sticks
from capicua.laptop.forms import FolderForm, NetworkForm
from capicua.laptop.guards import for_the_owner
from capicua.laptop.running import Laptop
from common.forms import posted, refusals_as_messages, refusals_on
from desk.backups import can_back_up
from tournaments.access import managed_by
from tournaments.topics import revisions_of

# Networks and sticks come and go without a word, so the page looks for them this often.
LOOK_EVERY_SECONDS = 2


@revisions_of("laptop")
def _arrival(ids: list[int]) -> dict[int, Hashable]:
    return dict.fromkeys(ids, bool(Laptop.running and Laptop.running.phones.phone_has_arrived))


@for_the_owner
def computer(request: HttpRequest, laptop: Laptop) -> HttpResponse:
    phones, second_copy = laptop.phones, laptop.second_copy
    for button, change in ("let_in", phones.let_in), ("keep_out", phones.keep_out):
        if (network := NetworkForm(**posted(request, button))).is_valid():
            with refusals_as_messages(request):
                change(**network.cleaned_data)
            return redirect("laptop")
    if can_back_up() and "stop_copying" in request.POST:
        second_copy.stop_copying()
        return redirect("laptop")
    form = FolderForm(**posted(request, "copy_to"))
    if can_back_up() and form.is_valid():
        with refusals_on(form):
            second_copy.choose(form.cleaned_data["folder"])
            return redirect("laptop")

    def context() -> dict[str, Any]:
        phones.refresh()
        copy = second_copy.destination
        return {
            "laptop": laptop,
            "desk": managed_by(request.user).filter(finished_at=None).first(),
            "phones": phones,
            "others": [adapter for adapter in phones.adapters if adapter not in phones.open[:1]],
            "can_back_up": can_back_up(),
            "copy": copy,
            "sticks": [folder for folder in folders_on_sticks() if not copy or folder != copy.folder],
            "form": form,
        }

    return live.page(request, "laptop/computer.html", context, topic="laptop:0", refresh=LOOK_EVERY_SECONDS)
