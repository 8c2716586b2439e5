"""Every route, from every kind of visitor. A route that is not listed here fails."""

import re
from copy import deepcopy
from dataclasses import replace
from urllib.parse import quote

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import get_resolver

from blackletter.accounts.models import Throttle
from blackletter.rules.plans import Plan
from campaigns.journal.notes import Note
from campaigns.models import Campaign, Seat
from campaigns.screens.pages import PAGES, SCREEN_PAGE
from tests.promises.controls import marked, parsed, picture
from tests.promises.hiding import markers_in
from tests.promises.inputs import AWKWARD, FILES
from tests.promises.scenes import character, set_table
from tests.promises.screens import unsound
from tests.promises.world import World, get, text_of, trial

GM, OWNER, SEATED = {"gm"}, {"gm", "ann"}, {"gm", "ann", "bob"}
ANYONE = SEATED | {"removed", "outsider", "stranger"}
NOBODY = set()
# Who gets anything but a 404 from a GET. The links are open to whoever holds them.
ROUTES = {
    **dict.fromkeys(["", "healthz", "csrf", "password-nudge", "manifest.webmanifest", "import/"], ANYONE),
    **dict.fromkeys(["sign-in/", "sign-up/", "account/", "account/password/", "account/delete/"], ANYONE),
    **dict.fromkeys(["formats/schema.json", "assets/<digest>/<name>", "rules/", "rules/<slug>/"], ANYONE),
    **dict.fromkeys(["rules/<slug>/odds/", "rules/<slug>/summary/", "rules/<slug>/blank/"], ANYONE),
    **dict.fromkeys(["sign-out/", "sample/<slug>/", "alone/<slug>/", "restore/<key>/"], NOBODY),
    **dict.fromkeys(["join/<token>/", "join/<token>/qr.svg"], ANYONE),
    **dict.fromkeys(["return/<token>/", "return/<token>/qr.svg"], ANYONE),
    **dict.fromkeys(["screen/<token>/", "screen/<token>/images/<image>"], ANYONE),
    "bring/": ANYONE - {"stranger"},
    "t/<key>/": SEATED,
    "t/<key>/<name>/": SEATED,
    "t/<key>/show/<name>": SEATED,
    "t/<key>/do/<name>": NOBODY,
    "t/<key>/images/<image>": SEATED,
    "t/<key>/<page>/images/<image>": SEATED,
    "t/<key>/export/character/<figure_id>": OWNER,
    "t/<key>/print/<what>": OWNER,
    "t/<key>/export/campaign": GM,
    "t/<key>/forecast/<plan_id>": GM,
}


def routes(patterns):
    for each in patterns:
        if hasattr(each, "url_patterns"):
            yield from (f"{each.pattern}{route}" for route in routes(each.url_patterns))
        else:
            yield re.sub(r"<\w+:", "<", str(each.pattern))


@pytest.fixture
def world(db, monkeypatch):
    world = World("blackletter", monkeypatch)
    set_table(world)
    world.ann.do("figure.portrait", figure=character(world), image=SimpleUploadedFile("a.png", picture()))
    world.gm.do("seat.return_link", seat=world.cat.seat.key)
    world.put(replace(world.table.all(Plan)[0], lines=()))  # so that its forecast plays no fights
    world.visitors = {
        **{name: getattr(world, name).client for name in SEATED},
        "removed": world.gone.client,
        "outsider": world.elsewhere.gm.client,
        "stranger": Client(),
    }
    return world


def address(world, route, **instead):
    campaign, sheet = Campaign.objects.get(id=world.campaign.id), character(world)
    tokens = {
        "join": campaign.invite,
        "return": Seat.objects.get(id=world.cat.seat.id).return_token,
        "screen": campaign.screen,
    }
    parts = {
        "key": campaign.key,
        "slug": campaign.game,
        "token": tokens.get(route.partition("/")[0]),
        "digest": "0",
        "name": "js/site.js" if route.startswith("assets") else "people",
        "page": "journal",
        "image": sheet.portrait,
        "figure_id": sheet.id,
        "what": sheet.id,
        "plan_id": world.table.all(Plan)[0].id,
    }
    return "/" + re.sub(r"<(\w+)>", lambda part: (parts | instead)[part[1]], route)


def admitted(world, path):
    answers = {name: get(client, path).status_code for name, client in world.visitors.items()}
    assert set(answers.values()) <= {200, 204, 302, 404, 405}, (path, answers)
    return {name for name, status in answers.items() if status < 400}


def test_every_route_admits_only_those_it_should_and_no_get_writes(world):
    assert set(routes(get_resolver().url_patterns)) == set(ROUTES)
    assert {route: admitted(world, address(world, route)) for route in ROUTES} == ROUTES

    for route in ROUTES:
        if "<token>" in route:
            assert not admitted(world, address(world, route, token=world.campaign.key)), route
        if "<key>" in route:
            assert not admitted(world, address(world, route, key=world.table.screen)), route
        if re.search("<(image|figure_id|plan_id|what)>", route) and "<key>" in route:
            assert not admitted(world, address(world, route, key=world.elsewhere.campaign.key)), route


def test_every_page_is_shut_to_outsiders_and_the_gms_to_players(world):
    for name, page in PAGES.items():
        allowed = NOBODY if name == SCREEN_PAGE or not world.has(page.build) else GM if page.gm else SEATED
        for path in (f"{name}/", f"show/{name}?as={world.gm.seat.key}"):
            assert admitted(world, world.url + path) <= allowed, path


def test_no_post_from_outside_or_without_its_csrf_token_changes_a_campaign(world):
    world.gm.do("campaign.delete")
    deleted = world.table.version
    for name in ANYONE - GM:
        assert world.visitors[name].post(f"/restore/{world.campaign.key}/").status_code in (403, 404)
    assert world.table.version == deleted
    world.gm.client.post(f"/restore/{world.campaign.key}/")

    version, forger = world.table.version, Client(enforce_csrf_checks=True)
    forger.cookies = world.gm.client.cookies
    taking = {"from": world.campaign.key, "to": world.elsewhere.campaign.key, "figure": character(world).id}
    for route in ROUTES:
        assert forger.post(address(world, route)).status_code in (403, 405), route
        if "<token>" not in route:
            with trial():
                world.elsewhere.gm.client.post(address(world, route), taking)
                assert world.table.version == version, route


def test_a_hidden_picture_is_served_to_the_gm_alone(world):
    path = address(world, "t/<key>/images/<image>")
    screens = address(world, "screen/<token>/images/<image>")
    world.put(replace(character(world), hidden=True))
    assert (admitted(world, path), admitted(world, screens)) == (GM, NOBODY)


def test_nothing_outside_the_table_page_holds_a_secret(world):
    secrets = markers_in(
        repr([world.table.all(Plan), [note for note in world.table.all(Note) if note.private]])
    )
    secrets |= markers_in(
        repr([placed for placed in world.table.pieces.values() if getattr(placed.thing, "hidden", 0)])
    )
    links = [Campaign.objects.get(id=world.campaign.id).invite, world.table.screen]
    for route in ROUTES:
        text = text_of(get(world.bob.client, address(world, route)))
        assert not markers_in(text) & secrets, route
        assert "<token>" in route or links[1] not in text, route
    assert not any(link in world.elsewhere.gm.sees("people/") for link in links)


def test_every_part_of_every_address_takes_awkward_values(world):
    names = ("q", "next", "to", "done", "opening", "fragment", "sheet", "as", "paper")
    for route in ROUTES:
        path = address(world, route)
        for value in (quote(each[:300], safe="") for each in AWKWARD.values()):
            changed = [address(world, route, **{part: value}) for part in re.findall(r"<(\w+)>", route)[-1:]]
            if not route.startswith(("rules/<slug>/", "formats", "assets")) or value == "0":
                changed.append(path + "?" + "&".join(f"{name}={value}" for name in names))
            for each in changed:
                response = get(world.gm.client, each)
                assert response.status_code < 500, each
                if response.get("Content-Type", "").startswith("text/html"):
                    assert not list(unsound(response.text)), each
                    assert "default-src 'self'" in response["Content-Security-Policy"]


def test_every_plain_form_takes_awkward_values(world):
    member = world.elsewhere.gm.seat.user
    member.username = "elsewhere"
    member.set_password("a long enough password")
    member.save()
    world.elsewhere.gm.client.force_login(member)
    pages = [
        address(world, route)
        for route, who in ROUTES.items()
        if who and not route.startswith(("t/", "rules"))
    ]
    forms = {}
    for who in ("stranger", "outsider", "ann"):
        for path in pages:
            for form in parsed(text_of(get(world.visitors[who], path))).xpath("//form[@method='post']"):
                forms.setdefault(((form.get("action") or path), tuple(form.fields)), (who, form))
    assert len(forms) > 8

    for (path, names), (who, form) in forms.items():
        usual = dict.fromkeys(names, "a long enough password") | {k: v for k, v in form.form_values() if v}
        tries = [
            {name: value} for name in names if name != "csrfmiddlewaretoken" for value in AWKWARD.values()
        ]
        if "file" in names:
            tries += [{"file": SimpleUploadedFile("file", data)} for data in FILES.values()]
        for changed in tries:
            client = Client()
            client.cookies = deepcopy(world.visitors[who].cookies)
            with trial():
                response = client.post(path, usual | {"username": marked()[:5]} | changed, follow=True)
            assert response.status_code < 500
            assert not list(unsound(response.text)), (path, changed)
    assert not Throttle.objects.filter(count__gt=5).exists(), (
        "the tries were throttled, so they proved nothing"
    )
