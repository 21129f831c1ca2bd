"""What every page must pass, whatever it shows."""

from axe_playwright_python.sync_playwright import Axe


def serious_faults(page):
    # Without `preload`, axe would fetch the style sheets in a way that the security policy forbids.
    violations = Axe().run(page, options={"resultTypes": ["violations"], "preload": False}).response["violations"]
    return [
        (violation["id"], [node["html"] for node in violation["nodes"]][:3])
        for violation in violations
        if violation["impact"] in ("serious", "critical")
    ]


def overflows(page):
    return page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth")
