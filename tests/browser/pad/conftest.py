import pytest

from tests.browser.pad.phone import Phone, address_of
from tests.browser.pad.router import Router


@pytest.fixture
def router(site):
    with Router(site) as running:
        yield running


@pytest.fixture
def open_pad(site, open_page):
    """A phone of its own at each call."""

    def open(table=1, *, through=None, **options):
        phone = Phone(open_page(address_of(through.address if through else site, table), **options))
        phone.has_sent_all()
        return phone

    return open
