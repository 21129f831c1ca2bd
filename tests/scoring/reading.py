"""Reads a page as its visitor does."""

import re
from html import unescape


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", html)).split())


def html_of(client, address):
    response = client.get(address)
    assert response.status_code == 200, address
    return response.text


def text_of(client, address):
    return words(html_of(client, address).partition("<main")[2])


def rows_of(client, address):
    return [
        words(row) for row in re.findall(r'<tr id="(?:team|pair|club)-.*?</tr>', html_of(client, address), re.DOTALL)
    ]
