"""The GM's ruling on a stunt that has landed."""

from textwrap import shorten
from typing import Any

from blackletter.rules.fantasy import stunts
from blackletter.rules.fantasy.stunts import StuntRuling
from blackletter.rules.outcome import GM, fact
from blackletter.rules.things import Figure
from campaigns.pipeline.actions import action
from campaigns.pipeline.parameters import Answer
from campaigns.pipeline.play import Play
from campaigns.screens.prompts import prompt
from campaigns.screens.regions import View
from combat import scene
from combat.effects import affect
from combat.fantasy.game import fighter

LONGEST_NOTE = 80


@prompt(StuntRuling, "fantasy.stunt_ruling", "combat/fantasy/stunt_ruling.html")
def describe_stunt(view: View, question: StuntRuling) -> dict[str, Any]:
    target = view.table.get(Figure, question.target)
    return {
        "name": target.name if target else "someone now gone",
        "effect": question.effect,
        "losses": stunts.losses(fighter(target)) if target else (),
        "in_fight": scene.place(view.table, question.target) is not None,
    }


@action("fantasy.rule_on_stunt", gm=True)
def rule_on_stunt(play: Play, question: Answer[StuntRuling], loss: str = "", note: bool = False) -> None:
    target = play.table.get(Figure, question.target)
    if target and loss:
        play.apply(stunts.take(fighter(target), loss))
    elif target and note:
        affect(play, target, shorten(question.effect, LONGEST_NOTE, placeholder="…"))
    else:
        play.tell(fact("fantasy/attacks.story_only").to(GM))
