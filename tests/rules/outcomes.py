"""Reading what a rule gave back."""

import pytest

from blackletter.rules.outcome import Refusal


def refused(rule, *args, **kwargs):
    with pytest.raises(Refusal) as caught:
        rule(*args, **kwargs)
    return caught.value.code


def kinds(outcome):
    """Each without the name of its game."""
    return [told.kind.rpartition("/")[2] for told in outcome.facts]
