import json

import pytest
from django.core.exceptions import ImproperlyConfigured

from live import patches
from live.parts import find_regions
from live.patches import Snapshot


def region(inside):
    return Snapshot(f'<p>Outside</p><div id="all" data-live>{inside}</div>')


def rows(*names):
    return "<ul>\n" + "".join(f'  <li id="{name[0]}">{name}</li>\n' for name in names) + "</ul>"


def patch(new, since):
    return json.loads(new.event(since).text.split("data: ", 1)[1])


def changes(old, new):
    return patch(region(new), region(old).version)["changes"]


def test_only_a_changed_row_is_sent():
    assert changes(rows("ana", "luis"), rows("ana", "luisa")) == [{"id": "l", "html": '<li id="l">luisa</li>'}]


def test_rows_that_stay_are_sent_as_their_old_places():
    assert changes(rows("ana", "luis", "marta"), rows("marta", "eva", "ana")) == [
        {"id": "a", "count": 3, "order": [2, '<li id="e">eva</li>', 0], "spaced": True}
    ]


def test_the_innermost_changed_part_is_sent():
    row = '<p id="row">Ana <span><b id="points">{}</b></span></p>'
    assert changes(row.format(1), row.format(2)) == [{"id": "points", "html": '<b id="points">2</b>'}]


def test_a_change_of_structure_sends_the_region():
    assert [change["id"] for change in changes(rows("ana"), "<h2>Final</h2>" + rows("ana"))] == ["all"]


def test_what_stands_outside_the_regions_is_no_change():
    assert Snapshot('<p>Other</p><div id="all" data-live>1</div>').version == region("1").version


def test_an_unknown_version_gets_every_region():
    assert patch(region("1"), "from another day") == {
        "regions": ["all"],
        "changes": [{"id": "all", "html": '<div id="all" data-live>1</div>'}],
    }


@pytest.mark.parametrize(
    "template",
    [
        '<!-- <b id="x">{}</b> -->',
        '<script type="application/json">"</div><b id=\'x\'>{}</b>"</script>',
        '<template><b id="x">{}</b></template>',
        '<b title="a > id=x" data-id="x">{}</b>',
        '<ul><li id="x">{}<li id="y">2</ul>',
        '<b id="x">0</b><b id="x">{}</b>',
    ],
)
def test_what_a_browser_could_not_find_by_id_is_no_part(template):
    (change,) = changes(template.format(1), template.format(2))
    assert change == {"id": "all", "html": f'<div id="all" data-live>{template.format(2)}</div>'}


@pytest.mark.parametrize(
    ("template", "name"),
    [
        ("<input id=x value={}>", "x"),
        ("<svg><circle id='x' r='{}'/></svg>", "x"),
        ('<b\nid="a&amp;b">{}</b>', "a&b"),
        ('<textarea id="x">{}</textarea>', "x"),
    ],
)
def test_a_part_is_found_however_it_is_written(template, name):
    assert [change["id"] for change in changes(template.format(1), template.format(2))] == [name]


def test_a_csrf_token_is_no_change_and_is_never_sent():
    form = '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
    assert region(form.format("first")).version == region(form.format("second")).version
    assert "first" not in region(form.format("first")).event("").text


@pytest.mark.parametrize(("html", "fault"), [("<p data-live>1</p>", "needs an id"), ("<p id=a data-live>", "closing")])
def test_a_faulty_region_is_named(html, fault):
    with pytest.raises(ImproperlyConfigured, match=fault):
        Snapshot(html)


def test_old_versions_are_forgotten_unless_a_viewer_holds_them(monkeypatch):
    monkeypatch.setattr(patches, "REMEMBERED_PARTS", 10)
    held, dropped = region(rows("held")), region(rows("dropped")).version
    for count in range(10):
        newest = region(rows(f"n{count}"))
    assert "regions" in patch(newest, dropped)
    assert "regions" not in patch(newest, held.version)


@pytest.mark.parametrize(
    "inside", ["<div>a</div> b", "<DIV>a</DIV> b", "<!-- </div> --> b", "<template></div></template> b"]
)
def test_a_part_with_no_parts_in_it_still_ends_at_its_own_closing_tag(inside):
    part = f'<div id="card">{inside}</div>'
    html = f'<main id="all" data-live>{part}</main>'
    (found,) = find_regions(html)[0].runs[0].parts
    assert html[found.start : found.end] == part
