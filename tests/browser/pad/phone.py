"""A referee's fingers on the pad."""

from playwright.sync_api import expect

from tournaments.models import Table

# Longer than the pad takes two touches on one spot for a double tap.
PAUSE_MS = 450


class Phone:
    def __init__(self, page):
        self.page = page
        self.touches = 0

    def touch(self, name, *, exact=True):
        self.page.get_by_role("button", name=name, exact=exact).first.click()
        self.touches += 1

    def touch_after_a_look(self, name, **options):
        self.page.wait_for_timeout(PAUSE_MS)
        self.touch(name, **options)

    def type(self, pips):
        for digit in str(pips):
            self.page.locator(f"[data-key='{digit}']").click()
            self.touches += 1

    def begin(self, side, pips):
        self.page.locator(f".dock .{side}").click()
        self.touches += 1
        self.type(pips)

    def save(self):
        self.touch("Save", exact=False)

    def hand(self, side, pips):
        self.begin(side, pips)
        self.save()

    def shows(self, text):
        expect(self.page.locator("#pad")).to_contain_text(text)

    def shows_score(self, home, away):
        expect(self.page.locator(".scoreboard strong")).to_have_text([str(home), str(away)])

    def has_sent_all(self):
        expect(self.page.locator("#status")).to_have_text("Everything is sent.")


def address_of(site, table=1):
    return f"{site}/p/{Table.objects.get(number=table).code}/"
