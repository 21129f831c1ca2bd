"""A roster's way in: send it, see what was read, store it."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from common.forms import posted, refusals_on, takes_files
from common.refusals import Refusal
from desk.models import Upload
from files.forms import ReadingForm, RosterForm
from files.reading import (
    Column,
    UnclearColumns,
    UnclearSheet,
    read_roster,
    recoded,
    roster_columns_of,
    spellings,
    talk_in,
)
from files.rosters import Arrival, fewer_pairs, preview_roster, store_roster, store_smaller_teams
from files.uploads import keep_upload, uploads_of
from tournaments import limits
from tournaments.access import as_director, desk_page
from tournaments.models import Tournament
from tournaments.names import pair_name


@takes_files(limits.ROSTER_BYTES)
@desk_page
def roster(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = RosterForm(tournament, **posted(request))
    if form.is_valid():
        with refusals_on(form):
            by, pasted = as_director(request.user), not form.cleaned_data["file"]
            upload = keep_upload(tournament, Upload.Kind.ROSTER, form.content(), by, pasted=pasted)
            return redirect("desk_roster_preview", tournament.slug, upload.pk)
    elif not form.is_bound and (earlier := _earlier_text(tournament, request.GET.get("again", ""))):
        form = RosterForm(tournament, initial={"text": earlier})
    return render(request, "files/roster.html", {"tournament": tournament, "form": form})


@desk_page
def preview(request: HttpRequest, tournament: Tournament, upload_id: int) -> HttpResponse:
    upload = uploads_of(tournament, Upload.Kind.ROSTER).filter(pk=upload_id).first()
    if upload is None:
        messages.warning(request, _("That list has been imported already, or has waited too long."))
        return redirect("desk_teams", tournament.slug)
    sent, answers = bytes(upload.data), ReadingForm(request.GET).answers()
    encoding = answers.pop("encoding", None)
    context: dict[str, Any] = {"tournament": tournament, "upload": upload, "answers": answers, "encoding": encoding}
    if upload.pasted and not answers:
        talk = talk_in(sent, for_pairs=tournament.entrant.is_pair)
        context |= {"is_chat": talk is not None, "talk": talk}
    try:
        data = recoded(sent, encoding)
        if "choose" in request.GET:
            question = roster_columns_of(data, **answers)
            return render(request, "files/columns.html", context | _columns(question))
        teams = read_roster(data, for_pairs=tournament.entrant.is_pair, **answers)
        arrivals = preview_roster(tournament, teams, request.POST)
        if request.method == "POST" and not any(arrival.has_open_doubts for arrival in arrivals):
            store = store_smaller_teams if "fewer_pairs" in request.POST else store_roster
            stored = store(tournament.pk, teams, as_director(request.user), mark=upload.log_mark, answers=request.POST)
            messages.success(request, str(stored))
            upload.delete()
            return redirect("desk_teams", tournament.slug)
    except UnclearSheet as question:
        return render(request, "files/which_sheet.html", context | {"sheets": question.sheets})
    except UnclearColumns as question:
        return render(request, "files/columns.html", context | _columns(question) | {"doubt": question.message})
    except Refusal as refusal:
        form = RosterForm(tournament, initial={"text": _pasted(upload)})
        return render(request, "files/roster.html", context | {"form": form, "faults": refusal.message.splitlines()})
    context |= {
        "replacing": [(each, said) for each in arrivals if (said := each.replacements(asking=True))],
        "questions": [(doubt, request.POST.get(doubt.key)) for arrival in arrivals for doubt in arrival.doubts],
        "teams": [(arrival, _pairs(arrival, tournament.pairs_per_team)) for arrival in arrivals],
        "player_count": sum(len(team.players) for team in teams),
        "spellings": spellings(sent),
        "has_teams": tournament.teams.exists(),
        "fewer_pairs": fewer_pairs(tournament, teams),
        "marked_count": sum(bool(arrival.remarks) for arrival in arrivals),
    }
    return render(request, "files/preview.html", context)


def _columns(question: UnclearColumns) -> dict[str, Any]:
    return {"question": question, "kinds": [(column.value, column.label) for column in Column]}


def _pairs(arrival: Arrival, pairs: int) -> dict[str, Any]:
    players = arrival.read.players
    seated = players[: 2 * pairs]
    return {
        "pairs": [seated[at : at + 2] for at in range(0, len(seated), 2)],
        "reserves": players[2 * pairs :],
        "name_says_all": arrival.read.name == pair_name(p.name for p in seated if not (p.licence or p.tags)),
    }


def _earlier_text(tournament: Tournament, upload_id: str) -> str:
    uploads = uploads_of(tournament, Upload.Kind.ROSTER)
    upload = uploads.filter(pk=upload_id).first() if upload_id.isdecimal() and len(upload_id) < 19 else None
    return _pasted(upload) if upload else ""


def _pasted(upload: Upload) -> str:
    """Returns what was typed, so that it can be mended in place, or nothing for a file."""
    return bytes(upload.data).decode("utf-8-sig") if upload.pasted else ""
