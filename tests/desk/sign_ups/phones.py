"""What someone with no account sends. Every name and number is made up."""

from rest_framework.test import APIClient

CUP = "/api/v1/tournaments/cup/"
SIGN_UPS = CUP + "sign-ups/"
DESK_PAGE = "/desk/cup/teams/sign-ups/"
CONTACT = "809-555-0142"


def send(name, **body):
    usual = {"name": name, "players": [f"Ana {name}", f"Eva {name}"], "contact": CONTACT}
    return APIClient().post(SIGN_UPS, usual | body)


def entered(*names):
    return [send(name).json() for name in names]


def own(entry):
    return f"/api/v1/entry-links/{entry['key']}/"


def change(entry, **body):
    return APIClient().patch(own(entry), body)


def cancel(entry):
    return APIClient().post(own(entry) + "cancel/")


def decide(api, entry, step="accept", **body):
    return api.post(f"{SIGN_UPS}{entry['id']}/{step}/", body)


def states(api):
    return [entry["state"] for entry in api.get(SIGN_UPS).json()]


def teams():
    return {team["name"]: team["players"] for team in APIClient().get(CUP + "teams/").json()}


def refusal(answer):
    return answer.status_code, answer.json()["code"]
