"""Takes a roster in: it is sent, what was read is shown and mended, and then it is stored."""

from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from common.forms import posted, refusals_on, takes_files
from common.refusals import Conflict, Refusal
from desk.models import Upload
from files.forms import ReadingForm, RosterForm, columns_sent, mends_sent
from files.pages.roster_preview import page_of_row, shown_entries, shown_lines
from files.reading import (
    Column,
    Reading,
    RowsAtFault,
    UnclearColumns,
    UnclearSheet,
    read_list,
    recoded,
    roster_columns_of,
    spellings,
)
from files.rosters import fewer_pairs, preview_roster, store_roster, store_smaller_teams
from files.rosters.kept_mends import fingerprint, forget_mends, keep_mends, mends_of
from files.uploads import keep_upload, uploads_of
from tournaments import limits
from tournaments.access import as_director, desk_page
from tournaments.models import Tournament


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
    answers, size = ReadingForm(request.GET).answers(), tournament.entrant.size
    encoding, sheet = answers.pop("encoding", None), answers.get("sheet", "")
    context: dict[str, Any] = {"tournament": tournament, "upload": upload, "answers": answers, "encoding": encoding}
    try:
        data = recoded(bytes(upload.data), encoding)
        if "choose" in request.GET:
            answers.pop("by_lines", None)
            question = roster_columns_of(data, size=size, **answers)
            return render(request, "files/columns.html", context | _columns(question))
        reading = read_list(data, size=size, mends=mends_of(upload, sheet), **answers)
    except UnclearSheet as question:
        return render(request, "files/which_sheet.html", context | {"sheets": question.sheets})
    except UnclearColumns as question:
        return render(request, "files/columns.html", context | _columns(question) | {"doubt": question.message})
    except Refusal as refusal:
        form = RosterForm(tournament, initial={"text": _pasted(upload)})
        return render(request, "files/roster.html", context | {"form": form, "faults": refusal.message.splitlines()})
    if request.method == "POST" and (address := _after_mending(request, upload, sheet, reading)):
        return redirect(address)
    return _show_or_store(request, tournament, upload, reading, context)


def _after_mending(request: HttpRequest, upload: Upload, sheet: str, reading: Reading) -> str | None:
    """Keeps what was changed on the page, and returns where to go on. It returns None if the list is to be stored."""
    sent, query, anchor = request.POST, request.GET.copy(), ""
    mends = mends_sent(sent, reading)
    if "forget" in sent:
        forget_mends(upload)
    elif mends:
        keep_mends(upload, sheet, mends)
        # Who works through the doubts stays at the top, where the next one is.
        if (row := list(mends)[-1]) not in {fault.row for fault in (*reading.faults, *reading.doubts)}:
            query["lines"], anchor = str(page_of_row(reading, row)), f"#row-{row}"
    if other_columns := columns_sent(sent, reading):
        query.setlist("columns", other_columns)
        anchor = "#columns"
    part, _colon, page = sent.get("turn", "").partition(":")
    if part in ("lines", "entries"):
        query[part], anchor = page, f"#{part}"
    if sent.keys().isdisjoint({"mend", "apply", "forget", "turn"}):
        if not (mends or other_columns):
            return None
        messages.info(request, _("Your corrections are applied. Check the result, and then import it."))
        anchor = ""
    return request.path + (f"?{query.urlencode()}" if query else "") + anchor


def _show_or_store(
    request: HttpRequest, tournament: Tournament, upload: Upload, reading: Reading, context: dict[str, Any]
) -> HttpResponse:
    arrivals = preview_roster(tournament, reading.teams, request.POST)
    if request.method == "POST" and not any(arrival.has_open_doubts for arrival in arrivals):
        try:
            return _store(request, tournament, upload, reading)
        except RowsAtFault as refusal:
            reading = replace(reading, faults=refusal.rows)
            context["refusal"] = _("Nothing was stored")
        except Refusal as refusal:
            context["refusal"] = refusal.message
    context |= shown_lines(reading, tournament.entrant.size, request.GET.get("lines"))
    context |= shown_entries(arrivals, tournament, request.GET.get("entries"))
    context |= {
        "seen": fingerprint(reading),
        "can_store": bool(reading.teams) and not reading.faults,
        "is_mended": bool(upload.outcome),
        "replacing": [(each, said) for each in arrivals if (said := each.replacements(asking=True))],
        "questions": [(doubt, request.POST.get(doubt.key)) for arrival in arrivals for doubt in arrival.doubts],
        "spellings": spellings(bytes(upload.data)),
        "has_teams": tournament.teams.exists(),
        "fewer_pairs": fewer_pairs(tournament, reading.teams),
    }
    return render(request, "files/preview.html", context)


def _store(request: HttpRequest, tournament: Tournament, upload: Upload, reading: Reading) -> HttpResponse:
    if request.POST.get("seen") not in (None, fingerprint(reading)):
        raise Conflict(
            _("The list reads differently since this page was opened, so nothing was stored. Check it again.")
        )
    store = store_smaller_teams if "fewer_pairs" in request.POST else store_roster
    by = as_director(request.user)
    stored = store(tournament.pk, reading.sound_teams(), by, mark=upload.log_mark, answers=request.POST)
    messages.success(request, str(stored))
    upload.delete()
    return redirect("desk_teams", tournament.slug)


def _columns(question: UnclearColumns) -> dict[str, Any]:
    return {"question": question, "kinds": [(column.value, column.label) for column in Column]}


def _earlier_text(tournament: Tournament, upload_id: str) -> str:
    uploads = uploads_of(tournament, Upload.Kind.ROSTER)
    upload = uploads.filter(pk=upload_id).first() if upload_id.isdecimal() and len(upload_id) < 19 else None
    return _pasted(upload) if upload else ""


def _pasted(upload: Upload) -> str:
    """Returns what was typed, so that it can be mended in place, or nothing for a file."""
    return bytes(upload.data).decode("utf-8-sig") if upload.pasted else ""
