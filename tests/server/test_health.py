def test_healthy_when_the_database_answers(client, db):
    assert client.get("/healthz").status_code == 200


def test_a_browser_reaches_the_real_app(server, browser):
    assert browser.new_page().goto(f"{server.url}/healthz").text() == "ok\n"
