"""How templates name actions and fragments. Our script puts the campaign's address in front."""

from collections.abc import Mapping
from functools import lru_cache
from hashlib import blake2b
from urllib.parse import urlencode

from markupsafe import Markup, escape

from campaigns.wording import templates

Arguments = Mapping[str, object]


def _address(name: str, args: Arguments | None) -> str:
    pairs = [
        _pair(key, str(each))
        for key, value in (args or {}).items()
        if value is not None
        for each in (value if isinstance(value, list | tuple | set | frozenset) else [value])
    ]
    return f"{name}?{'&'.join(pairs)}" if pairs else name


@lru_cache(maxsize=4096)
def _pair(key: str, value: str) -> str:
    return urlencode({key: value})


def post(action: str, args: Arguments | None = None) -> Markup:
    return Markup(f'hx-post="do/{escape(_address(action, args))}"')


def show(page: str, args: Arguments | None = None) -> Markup:
    return Markup(f'hx-get="show/{escape(_address(page, args))}"')


def control_id(action: str, args: Arguments) -> str:
    """With an id, a field keeps what is being typed in it however its neighbours move."""
    return "f" + blake2b(_address(action, args).encode(), digest_size=5).hexdigest()


templates().globals.update(post=post, show=show, control_id=control_id)
