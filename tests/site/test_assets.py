import gzip
import re

import pytest
from django.conf import settings

from blackletter.site.assets import static, stylesheet


@pytest.mark.parametrize("game", [None, "blackletter", "life-dice"])
def test_a_stylesheet_is_compressed_and_kept_and_its_fonts_load(client, game):
    response = client.get(stylesheet(game), headers={"Accept-Encoding": "gzip"})
    assert "immutable" in response["Cache-Control"]
    css = gzip.decompress(response.content).decode()
    assert css == client.get(stylesheet(game)).text
    assert "/*" not in css
    assert {client.get(address).status_code for address in re.findall(r'url\("?(/[^")]+)', css)} == {200}


def test_an_old_address_still_works_but_is_not_kept(client):
    response = client.get("/assets/0000000000/js/site.js")
    assert response.content == client.get(static("js/site.js")).content
    assert response["Cache-Control"] == "no-cache"


@pytest.mark.parametrize("name", ["chess.css", "chess.js", "css", "js/missing.js"])
def test_only_static_files_are_served(client, name):
    assert client.get(f"/assets/0/{name}").status_code == 404


def test_the_fonts_keep_to_their_budget():
    sizes = [font.stat().st_size for font in (settings.BASE_DIR / "static/fonts").glob("*.woff2")]
    assert 0 < sum(sizes) <= 120_000


def test_the_manifests_icons_load(client):
    icons = client.get("/manifest.webmanifest").json()["icons"]
    assert [client.get(icon["src"])["Content-Type"] for icon in icons] == ["image/png"] * 2
