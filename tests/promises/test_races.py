"""Eight people, two processes and one table."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from lxml import html as lxml

from tests.factories import SeatFactory
from tests.processes import App
from tests.promises.listeners import Listener
from tests.promises.market import Market
from tests.promises.patching import applied
from tests.tables import Person


def live_part(document):
    live = lxml.fromstring(document).get_element_by_id("live")
    return applied(lxml.tostring(live, encoding="unicode", with_tail=False), [])


def inside(holder):
    return holder.removeprefix("<div>").removesuffix("</div>")


@pytest.mark.soak
def test_racing_actions_lose_nothing_and_everyone_sees_one_order(
    fantasy, server, database_url, tmp_path, soak
):
    newcomers = [Person(SeatFactory(campaign=fantasy.campaign, gm=gm)) for gm in (True, *[False] * 4)]
    people = [fantasy.gm, *newcomers, fantasy.ann, fantasy.bob]
    market, turns = Market(fantasy, people), 250 if soak else 8
    watched = f"sheet={market.sheets[fantasy.ann]}"

    with App(tmp_path, DATABASE_URL=database_url) as second, ExitStack() as sockets:
        apps = [server, second]
        listeners = [
            sockets.enter_context(Listener(apps[place % 2], person, watched if person.seat.gm else ""))
            for place, person in enumerate(people)
        ]
        with ThreadPoolExecutor(len(people)) as threads:
            list(threads.map(lambda trader: [trader.act(apps) for _ in range(turns)], market.traders))
        fresh_loads = [listener.catch_up() for listener in listeners]
        assert "Traceback" not in second.output

    order = " ".join(reversed(market.assert_all_is_accounted_for(database_url)))
    for listener, fresh in zip(listeners, fresh_loads, strict=True):
        shown = live_part(listener.first_page)
        for update in listener.heard:
            shown = applied(inside(shown), update["steps"])
            entries = re.findall(r'id="entry-(\w+)"', shown)
            assert " ".join(entries) in order, "a log was shown with a gap, or in another order"
        assert entries
        assert shown == live_part(fresh)
    assert market.doubled
    assert len({move.action for move in market.done}) >= 8
    print(f"{market}; {sum(len(listener.heard) for listener in listeners)} pushes")
