"""The manual's nginx configuration, with a certificate of its own, in front of a web process that runs apart."""

import re
import shutil
import socket
import ssl
import subprocess
from http.client import HTTPConnection
from urllib.parse import urlencode

import psycopg
import pytest

from tests.free_ports import free_port
from tests.paths import ROOT
from tests.server.client import PATIENCE, Client
from tests.server.services import Service, Site, family_of, is_alive, wait_for

HOST = "domino.example.org"
NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
# Every 127.x address is this machine, so a phone can be told from the proxy.
PHONE = "127.0.0.7"


class Nginx(Service):
    def __init__(self):
        super().__init__()
        # Started by root, nginx's workers are another user, who must reach the cache.
        self.folder.chmod(0o711)
        self.plain_port, self.site_port = free_port(), free_port()
        self.certificate = self.folder / "fullchain.pem"
        making = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout privkey.pem -out"
        naming = ["-subj", f"/CN={HOST}", "-addext", f"subjectAltName=DNS:{HOST}"]
        subprocess.run([*making.split(), self.certificate, *naming], cwd=self.folder, check=True, capture_output=True)

    def command(self):
        (manual,) = re.findall(r"```nginx\n(.*?)```", (ROOT / "docs" / "server.md").read_text("utf-8"), re.S)
        for there, here in {
            "listen 80": f"listen 127.0.0.1:{self.plain_port}",
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "127.0.0.1:8000": f"127.0.0.1:{self.site_port}",
            "/var/log/nginx": str(self.folder),
            "/var/lib/nginx": str(self.folder),
            "/etc/ssl/capicua": str(self.folder),
        }.items():
            manual = manual.replace(there, here)
        scratch = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        whole = f"daemon off; pid pid; error_log error.log; events {{}} http {{ {scratch}\n{manual} }}"
        (self.folder / "nginx.conf").write_text(whole)
        return [NGINX, "-p", self.folder, "-c", "nginx.conf", "-e", "error.log"]

    def answers(self):
        with socket.socket() as trial:
            return trial.connect_ex(("127.0.0.1", self.port)) == 0

    def logs(self):
        return "".join(path.read_text() for path in self.folder.glob("*log"))


class Phone(Client):
    def __init__(self, nginx):
        super().__init__(nginx.port)
        self.trust = ssl.create_default_context(cafile=nginx.certificate)
        self.headers = {"Host": f"{HOST}:{nginx.port}"}

    def connect(self):
        connection = super().connect()
        plain = socket.create_connection(("127.0.0.1", self.port), PATIENCE, source_address=(PHONE, 0))
        connection.sock = self.trust.wrap_socket(plain, server_hostname=HOST)
        return connection


class Stranger(Client):
    """Reaches the web process without the proxy."""

    def connect(self):
        return HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE, source_address=(PHONE, 0))


@pytest.fixture(scope="module")
def nginx(site):
    if not (NGINX and shutil.which("openssl")):
        pytest.skip("nginx or openssl is not installed")
    with Nginx() as running:
        yield running


@pytest.fixture(scope="module")
def web_apart(site, nginx, tmp_path_factory):
    arguments, address = ("--only", "web", "--workers", 1), f"https://{HOST}:{nginx.port}"
    variables = {"CAPICUA_URL": address, "CAPICUA_HOME": str(site.home)}
    web = Site(tmp_path_factory.mktemp("public"), site.postgresql, site.redis, *arguments, **variables)
    web.port, web.public_address = nginx.site_port, address
    with web:
        yield web


@pytest.fixture
def public(web_apart):
    """Started again if a test has stopped it."""
    web_apart.start()
    return web_apart


def one_value(site, query):
    with psycopg.connect(site.postgresql.url) as database:
        return database.execute(query).fetchone()[0]


def test_an_event_stream_passes_through(director, nginx, public):
    game = director.first_game("proxied")
    with Phone(nginx).watching("tournaments/proxied/events/") as events:
        before = next(events)

        director.enter_hand(game, 1)

        assert next(events)["revision"] > before["revision"]


def test_the_proxy_keeps_a_public_page_and_nothing_that_is_signed_in(director, nginx, public):
    director.first_game("cached")
    phone, call = Phone(nginx), "/api/v1/tournaments/cached/"

    pages = [phone.ask("/t/cached/", Cookie=f"django_language={language}").text for language in ("es", "pl", "es")]
    anonymous, signed_in = phone.ask(call), phone.ask(call, **director.headers)
    phone.ask(f"{call}log/", **director.headers)

    assert [re.search(r'<html lang="(\w+)"', page)[1] for page in pages] == ["es", "pl", "es"]
    assert (anonymous.getheader("Cache-Control")[:6], signed_in.getheader("Cache-Control")) == ("public", "private")
    assert phone.ask(call, If_None_Match=anonymous.getheader("ETag")).status == 304
    assert phone.ask(f"{call}log/").status in (401, 403)
    kept = [re.search(rb"KEY: [^/]*([^|]*)", file.read_bytes())[1] for file in (nginx.folder / "capicua").iterdir()]
    assert sorted(path.decode() for path in kept if b"cached" in path) == [call, "/t/cached/", "/t/cached/"]


def test_a_sign_in_is_counted_against_the_phone_and_not_the_proxy(site, nginx, public):
    phone = Phone(nginx)
    page = phone.ask("/login/")
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page.text)[1]

    tried = phone.ask(
        "/login/",
        urlencode({"username": "nobody", "password": "wrong", "csrfmiddlewaretoken": token}),
        Content_Type="application/x-www-form-urlencoded",
        Cookie=page.getheader("Set-Cookie").partition(";")[0],
        Origin=public.public_address,
        X_Forwarded_For="127.0.0.99",
    )

    assert tried.status == 200
    assert one_value(site, "SELECT host(ip_address) FROM axes_accessattempt WHERE username = 'nobody'") == PHONE


def test_only_the_proxy_is_believed_and_only_the_public_name_answered(nginx, public):
    claim = {"Host": HOST, "X_Forwarded_Proto": "https"}

    assert Client(public.port).ask("/", **claim).status == 200
    assert Stranger(public.port).ask("/", **claim).getheader("Location") == f"{public.public_address}/"
    assert Client(public.port).ask("/", **claim | {"Host": "other.example.org"}).status == 400
    assert Stranger(public.port).ask("/healthz").status == 200


def test_check_deploy_is_clean(public):
    checked = public.run("check", "--deploy", "--fail-level", "WARNING")

    assert (checked.returncode, checked.stdout) == (0, "System check identified no issues (2 silenced).\n")


def test_secrets_travel_secured_and_reach_no_log(site, director, nginx, public):
    (seat, *_others) = director.api(f"games/{director.first_game('secret')}/online/", {"bots": []})["seats"]
    code = one_value(site, "SELECT code FROM tournaments_table ORDER BY id DESC")
    team = one_value(site, "SELECT link_key FROM tournaments_team ORDER BY id DESC")
    paths, phone = [f"/p/{code}/", f"/team/{team}/", f"/play/{seat['key']}/", f"/api/v1/pads/{code}/"], Phone(nginx)

    answers = [phone.ask(path) for path in paths]
    redirected = Client(nginx.plain_port).ask(paths[0], Host=HOST)
    family = family_of(public.server.pid)
    public.stop()
    failed = [phone.ask(path).status for path in paths]

    assert [answer.status for answer in answers] + [redirected.status] + failed == [200] * 4 + [301] + [502] * 4
    assert answers[0].getheader("Strict-Transport-Security") == "max-age=31536000"
    cookies = [cookie for answer in answers for cookie in answer.headers.get_all("Set-Cookie", [])]
    assert cookies
    assert all("; Secure" in cookie for cookie in cookies)
    assert (public.server.returncode, any(map(is_alive, family))) == (0, False)
    wait_for(lambda: nginx.logs().count(" 502 ") == 4, "nginx's log")
    logs = nginx.logs() + public.log_file.read_text("utf-8")
    assert [secret for secret in (code, team, seat["key"]) if secret in logs] == []
