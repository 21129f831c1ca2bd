"""The pad's pages."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def type_code(request: HttpRequest) -> HttpResponse:
    return render(request, "pad/code.html")


def pad(request: HttpRequest, code: str) -> HttpResponse:
    return render(request, "pad/code.html")
