"""The way round every screen."""

from campaigns.models import Campaign, Seat
from campaigns.pipeline.running import changing
from campaigns.screens.pages import HOME, PAGES
from campaigns.state.viewers import Viewer
from characters.figures import Role


def menu_of(table, person):
    viewer = Viewer.at(table.seats[person.seat.id])
    listed = (page for page in PAGES.values() if page.menu is not None and page.admits(table, viewer))
    return [f"{page.name}/" for page in listed if page.name != HOME]


def plain_pages(auditor, stage):
    stage.crowd()
    stage.become_a_group()
    stage.gm.do("seat.return_link", seat=stage.bob.seat.key)
    invite = Campaign.objects.get(id=stage.campaign.id).invite
    back = Seat.objects.get(id=stage.bob.seat.id).return_token
    for path in ("/", "/sign-in/", "/sign-up/", "/rules/", f"/join/{invite}/", f"/return/{back}/"):
        auditor.visit(None, path)
    auditor.visit(None, "/nowhere/", status=404)
    page = auditor.go(None, "/sign-in/")
    page.fill("[name=username]", "nobody")
    page.fill("[name=password]", "wrong")
    with page.expect_navigation():
        page.click("main button.primary")
    auditor.audit("refused")
    for path in ("/", "/account/", "/import/"):
        auditor.visit(stage.gm, path)
    for path in ("/account/", f"/bring/?to={stage.campaign.key}"):
        auditor.visit(stage.ann, path)


def books(auditor, stage):
    slug = stage.table.slug
    for part in ("", "?q=wound", "odds/", "summary/", "blank/"):
        auditor.visit(None, f"/rules/{slug}/{part}")
    for what in ("party", "foes"):
        auditor.visit(stage.gm, f"print/{what}")


def bare_campaign(auditor, stage):
    gm, ann = stage.gm, stage.ann
    for path in ("", f"?as={ann.seat.key}", "import/", *menu_of(stage.table, gm)):
        auditor.visit(gm, path)
    auditor.visit(ann, "")


def shared_pages(auditor, stage):
    gm, ann, note = stage.gm, stage.ann, f"journal/?note={stage.letter.id}"
    stage.become_a_group()
    for path in (*menu_of(stage.table, gm), "import/", note):
        auditor.visit(gm, path)
    for path in (*menu_of(stage.table, ann), note) if auditor.thorough else ():
        auditor.visit(ann, path)


def the_table(auditor, stage):
    gm, ann = stage.gm, stage.ann
    for person in (gm, ann):
        auditor.visit(person, "")
    auditor.visit(None, f"/screen/{stage.table.screen}/")
    for place, figure in enumerate([stage.cast(Role.NPC)[0], *stage.cast(Role.CHARACTER)]):
        auditor.go(gm, f"?sheet={figure.id}")
        if auditor.thorough or place == 0:
            auditor.audit(within="[data-pane=sheet]")
        auditor.open_drawers()
    making_a_character(auditor, stage)
    questions = stage.questions()
    stage.put(*questions)
    for person in (ann, gm) if auditor.thorough else (ann,):
        auditor.go(person, "")
        auditor.audit("prompts", "#alerts")
    with changing(stage.campaign.id) as play:
        play.remove(*questions)
    gm.do("encounter.end")
    auditor.go(gm, "")
    if auditor.thorough:
        auditor.audit("in peace")
    auditor.open_drawers()


def making_a_character(auditor, stage):
    page, pane = auditor.go(stage.bob, "?sheet=new"), "[data-pane=sheet]"
    auditor.audit(within=pane)
    if stage.table.slug == "life-dice":
        page.get_by_role("button", name="Choose for myself").click()
        page.wait_for_selector(".guide")
        auditor.audit("the guide", pane)
    else:
        sheet = stage.put(stage.mustering(), owner=stage.bob)
        auditor.go(stage.bob, f"?sheet={sheet.id}")
        auditor.audit("mustering", pane)
        auditor.open_drawers()


def a_pause(auditor, stage):
    stage.ann.do("safety.pause", paused=True)
    auditor.visit(stage.gm, "graveyard/")
