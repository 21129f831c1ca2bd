import re
from concurrent.futures import ThreadPoolExecutor
from http.cookies import SimpleCookie
from urllib.parse import urlencode

from tests.server.client import Client


def test_a_form_sent_to_several_processes_at_once_takes_effect_once(site):
    """Starting a practice table needs no account, and each that is started has an address of its own."""
    visitor = Client(site.port)
    for _page in range(3):
        page = visitor.ask("/practice/")
        tokens = dict(re.findall(r'name="(csrfmiddlewaretoken|once)" value="(\w+)"', page.text))
        body = urlencode(tokens | {"rules": "internacional", "bot": "club"})
        cookie = f"csrftoken={SimpleCookie(page.headers['Set-Cookie'])['csrftoken'].value}"

        def send(_number, body=body, cookie=cookie):
            return visitor.ask("/practice/", body, Cookie=cookie, Content_Type="application/x-www-form-urlencoded")

        with ThreadPoolExecutor(8) as pool:
            answers = list(pool.map(send, range(8)))
        assert {answer.status for answer in answers} == {302}
        assert len({answer.headers["Location"] for answer in answers}) == 1
