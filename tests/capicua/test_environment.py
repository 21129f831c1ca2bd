import pytest
from django.core.management import CommandError, call_command

from capicua import environment
from capicua.home import BadSetting
from common import network

POSTGRESQL = "postgres://ana:sesame@db.example.org/cup"


@pytest.fixture
def variables(monkeypatch):
    monkeypatch.delenv("DATABASE_URL", raising=False)
    return lambda **values: [monkeypatch.setenv(name, value) for name, value in values.items()]


def read_every_variable(home):
    environment.database(home), environment.redis_url(), environment.public_url(), environment.proxies()
    environment.allowed_hosts(), environment.practice()


def test_the_server_set_up_takes_both_variables(variables):
    variables(REDIS_URL="redis://cache.example.org/2")
    assert environment.redis_url() == ""

    variables(DATABASE_URL=POSTGRESQL)
    assert environment.redis_url() == "redis://cache.example.org/2"


def test_a_parameter_in_the_url_takes_precedence(variables, tmp_path):
    variables(DATABASE_URL=f"{POSTGRESQL}?connect_timeout=9&sslmode=require")

    options = environment.database(tmp_path)["OPTIONS"]

    assert (options["connect_timeout"], options["sslmode"]) == (9, "require")
    assert "lock_timeout=30s" in options["options"]


def test_a_session_setting_in_the_url_is_added_to_ours(variables, tmp_path):
    variables(DATABASE_URL=f"{POSTGRESQL}?options=-c%20search_path%3Dcup")

    session = environment.database(tmp_path)["OPTIONS"]["options"]

    # Of two values for one setting, PostgreSQL takes the later.
    assert "lock_timeout=30s" in session
    assert session.endswith(" -c search_path=cup")


@pytest.mark.parametrize(
    ("listed", "public", "hosts"),
    [
        ("", "", ["*"]),
        ("hall.test, 192.168.1.20", "", ["hall.test", "192.168.1.20"]),
        ("", "https://domino.example.org:8443", ["domino.example.org"]),
        (".example.org,[::1]", "https://domino.example.org", [".example.org", "[::1]", "domino.example.org"]),
    ],
)
def test_the_hosts_that_the_site_answers_to(variables, listed, public, hosts):
    variables(CAPICUA_HOSTS=listed, CAPICUA_URL=public)

    assert environment.allowed_hosts() == hosts


@pytest.mark.parametrize(("value", "on"), [("", True), ("on", True), ("1", True), ("OFF", False), ("false", False)])
def test_practice_is_on_unless_it_is_switched_off(variables, value, on):
    variables(CAPICUA_PRACTICE=value)

    assert environment.practice() is on


@pytest.mark.parametrize(
    ("given", "origin"),
    [
        ("https://Domino.Example.org/", "https://domino.example.org"),
        ("https://domino.example.org:443", "https://domino.example.org"),
        ("https://domino.example.org:8443", "https://domino.example.org:8443"),
    ],
)
def test_the_public_address_is_written_as_an_origin(variables, given, origin):
    variables(CAPICUA_URL=given)

    assert environment.public_url() == origin


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://ana:sesame@db.example.org/cup"),
        ("DATABASE_URL", "db.example.org"),
        ("DATABASE_URL", "postgres://ana:sesame/x@db.example.org/cup"),
        ("REDIS_URL", "cache.example.org:6379"),
        ("REDIS_URL", "redis://:sesame@cache.example.org/first"),
        ("REDIS_URL", "redis://:sesame/x@cache.example.org/0"),
        ("CAPICUA_URL", "http://domino.example.org"),
        ("CAPICUA_URL", "https://example.org/domino/"),
        ("CAPICUA_URL", "https://dominó.example.org"),
        ("CAPICUA_HOSTS", "hall.test:8000"),
        ("CAPICUA_HOSTS", "http://hall.test"),
        ("CAPICUA_PRACTICE", "sí"),
        ("CAPICUA_PROXIES", "*"),
        ("CAPICUA_PROXIES", "proxy.example.org"),
    ],
)
def test_a_bad_variable_is_named_and_its_password_is_not(variables, tmp_path, name, value):
    variables(**{"DATABASE_URL": POSTGRESQL, name: value})

    with pytest.raises(BadSetting, match=name) as refused:
        read_every_variable(tmp_path)

    assert "sesame" not in str(refused.value)


def test_cards_carry_the_public_address_however_the_desk_was_reached(rf, settings):
    settings.PUBLIC_URL = "https://domino.example.org"
    request = rf.get("/", headers={"Host": "127.0.0.1:8000"})

    assert network.shareable_url(request, "/p/") == "https://domino.example.org/p/"
    assert network.is_reachable(request)


def test_a_laptop_refuses_the_servers_options(db):
    with pytest.raises(CommandError, match="needs both DATABASE_URL and REDIS_URL"):
        call_command("serve", "--workers", "2")
