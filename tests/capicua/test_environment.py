import pytest
from django.core.management import CommandError, call_command

from capicua import environment
from capicua.home import BadSetting
from tournaments import hall

POSTGRESQL = "postgres://ana:sesame@db.example.org/cup"


@pytest.fixture
def variables(monkeypatch):
    monkeypatch.delenv("DATABASE_URL", raising=False)
    return lambda **values: [monkeypatch.setenv(name, value) for name, value in values.items()]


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
        ("CAPICUA_PROXIES", "*"),
        ("CAPICUA_PROXIES", "proxy.example.org"),
    ],
)
def test_a_bad_variable_is_named_and_its_password_is_not(variables, tmp_path, name, value):
    variables(**{"DATABASE_URL": POSTGRESQL, name: value})

    with pytest.raises(BadSetting, match=name) as refused:
        environment.database(tmp_path), environment.redis_url(), environment.public_url(), environment.proxies()

    assert "sesame" not in str(refused.value)


def test_cards_carry_the_public_address_however_the_desk_was_reached(rf, settings):
    settings.PUBLIC_URL = "https://domino.example.org"
    request = rf.get("/", headers={"Host": "127.0.0.1:8000"})

    assert hall.hall_url(request, "/p/") == "https://domino.example.org/p/"
    assert hall.is_reachable(request)


def test_a_laptop_refuses_the_servers_options(db):
    with pytest.raises(CommandError, match="needs both DATABASE_URL and REDIS_URL"):
        call_command("serve", "--workers", "2")
