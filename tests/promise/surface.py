"""Describes all that later releases must keep, a line for each call, page, command and name of `domino`.

    .venv/bin/python -m tests.promise.surface

adds what is new to released.txt. It takes nothing out: that is done by hand, and breaks the promise.
"""

import argparse
import enum
import inspect
import os
import re
from pathlib import Path

RELEASED = Path(__file__).with_name("released.txt")
HEADING = """\
# What has been released, and so must keep working. Written by surface.py, and held by test_promise.py.
# A call has its statuses, ?query, >request and <answer fields. `!` marks what a caller must give, `=` a value to give.
"""
# The public pages, and those whose addresses are printed on cards or sent as links.
LASTING_PAGES = re.compile(r"/(t/.*|s/.*|practice/.*|p/|(p|team|play|join|entry)/\*/|help/|healthz|api/v1/schema/)")
# Nobody keeps these addresses: a page's own script, picture or Share button leads to them.
PARTS_OF_PAGES = re.compile(r"/t/\*/(screen/time/|logos/.*|share/.*)")
# Every other class comes from a call, so how it is made may change.
MADE_BY_CALLERS = {"Game", "Rules"}


def today():
    return dict([*_calls(), *_pages(), *_commands(), *_library()])


def released():
    lines = (line.partition(":") for line in RELEASED.read_text("utf-8").splitlines() if not line.startswith("#"))
    return {name: set(words.split()) for name, _colon, words in lines}


def breaches(promised, now):
    for name, words in promised.items():
        if name not in now:
            yield f"{name} is gone"
            continue
        yield from (f"{name} lost {word}" for word in sorted(words - now[name]) if not word.startswith("!"))
        for needed in (word[1:] for word in sorted(now[name] - words) if word.startswith("!")):
            # What is needed inside a new field asks nothing of those who do not send that field.
            within = needed.rpartition(".")[0]
            if not within or any(word.startswith(f"{within}.") for word in words):
                yield f"{name} now needs {needed}"


def _calls():
    from drf_spectacular.generators import SchemaGenerator

    schema = SchemaGenerator().get_schema(public=True)
    shapes = schema["components"]["schemas"]
    for path, operations in schema["paths"].items():
        for method, call in operations.items():
            words = set()
            for asked in (each for each in call.get("parameters", ()) if each["in"] == "query"):
                words |= {*_fields(asked["schema"], shapes, f"?{asked['name']}")}
                words |= {f"!?{asked['name']}"} if asked.get("required") else set()
            for body in call.get("requestBody", {}).get("content", {}).values():
                words |= {*_fields(body["schema"], shapes, ">")}
            for status, answer in call["responses"].items():
                words |= {status} if status < "400" else set()
                for body in answer.get("content", {}).values():
                    words |= {*_fields(body["schema"], shapes, "<")}
            yield f"{method.upper()} {re.sub(r'{.*?}', '*', path)}", words


def _fields(shape, shapes, place):
    is_answer, null = place.startswith("<"), "|null" * shape.get("nullable", False)
    while "$ref" in shape or "allOf" in shape:
        shape = shapes[shape["$ref"].rpartition("/")[2]] if "$ref" in shape else shape["allOf"][0]
    if "oneOf" in shape and not is_answer:
        for either in shape["oneOf"]:
            yield from _fields(either, shapes, place)
    elif "items" in shape:
        yield from _fields(shape["items"], shapes, f"{place}[]")
    elif "properties" in shape:
        above = place if len(place) == 1 else f"{place}."
        for name, inner in shape["properties"].items():
            yield from _fields(inner, shapes, above + name)
        if not is_answer:
            yield from (f"!{above}{name}" for name in shape.get("required", ()))
    elif "enum" in shape and not is_answer:
        yield from (f"{place}={'null' if value is None else value}" for value in shape["enum"])
    else:
        yield f"{place}:{shape.get('type', 'any')[:3]}{null * is_answer}"
    if null and not is_answer:
        yield f"{place}=null"


def _pages():
    from tests.site_map import BLANK, routes

    for pattern, _view in routes():
        address = BLANK.sub("*", pattern)
        if LASTING_PAGES.fullmatch(address) and not PARTS_OF_PAGES.fullmatch(address):
            yield f"page {address}", set()


def _commands():
    from django.core.management import BaseCommand, get_commands, load_command_class

    from capicua import engine_commands

    djangos_own = {action.dest for action in BaseCommand().create_parser("", "")._actions}
    parsers = dict(engine_commands._parser()._subparsers._group_actions[0].choices)
    for name, app in get_commands().items():
        if app == "capicua":
            parsers[name] = load_command_class(app, name).create_parser("capicua", name)
    for name, parser in parsers.items():
        words, places = set(), iter(range(1, 99))
        for action in parser._actions:
            if action.dest not in djangos_own and action.help != argparse.SUPPRESS:
                for flag in action.option_strings or [f"argument{next(places)}"]:
                    words |= {flag, *(f"{flag}={choice}" for choice in action.choices or ())}
                    words |= {f"!{flag}"} if action.required else set()
        yield f"command {name}", words
    sources = "".join(path.read_text("utf-8") for path in Path(engine_commands.__file__).parent.glob("*.py"))
    yield "variables", set(re.findall(r'environ\.get\("(CAPICUA_\w+|\w+_URL)"', sources))


def _library():
    import domino

    for name in domino.__all__:
        thing = getattr(domino, name)
        if inspect.isclass(thing) and thing.__module__.startswith("domino"):
            yield from _class(f"domino.{name}", thing)
        elif inspect.isfunction(thing):
            yield f"domino.{name}", _parameters(thing)
        else:
            yield f"domino.{name}", set(thing) if hasattr(thing, "keys") else set()


def _class(name, kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("domino")]
    declared = {member for base in ours for member in (*vars(base), *inspect.get_annotations(base))}
    members = {member for member in declared if not member.startswith("_")}
    words = _parameters(kind.__init__) if kind.__name__ in MADE_BY_CALLERS else set()
    if issubclass(kind, enum.Enum):
        members -= set(kind.__members__)
        words |= {f"{member.name}={member.value}" for member in kind}
    if issubclass(kind, Exception):
        words |= {f"is:{base.__name__}" for base in kind.__bases__}
    yield name, words | {f".{member}" for member in members}
    for member in sorted(members):
        if inspect.isroutine(method := getattr(kind, member, None)):
            yield f"{name}.{member}", _parameters(method)


def _parameters(function):
    """Each with its place, unless it is given by name alone."""
    words = set()
    given = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    for place, each in enumerate(given, 1):
        words.add(each.name if each.kind == each.KEYWORD_ONLY else f"{place}:{each.name}")
        if each.default is each.empty and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            words.add(f"!{each.name}")
    return words


def main():
    import django

    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    now = today()
    if broken := list(breaches(released() if RELEASED.exists() else {}, now)):
        raise SystemExit("\n".join(broken))
    lines = (" ".join([f"{name}:", *sorted(words)]) + "\n" for name, words in sorted(now.items()))
    RELEASED.write_text(HEADING + "".join(lines), "utf-8")


if __name__ == "__main__":
    main()
