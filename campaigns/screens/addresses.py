"""How templates name actions and fragments. Our script puts the campaign's address in front."""

from collections.abc import Mapping
from hashlib import blake2b
from urllib.parse import urlencode

from markupsafe import Markup

from campaigns.wording import templates

Arguments = Mapping[str, object]


def _address(name: str, args: Arguments | None) -> str:
    query = urlencode({key: value for key, value in (args or {}).items() if value is not None}, doseq=True)
    return f"{name}?{query}" if query else name


def post(action: str, args: Arguments | None = None) -> Markup:
    return Markup('hx-post="do/{}"').format(_address(action, args))


def show(page: str, args: Arguments | None = None) -> Markup:
    return Markup('hx-get="show/{}"').format(_address(page, args))


def control_id(action: str, args: Arguments) -> str:
    """With an id, a field keeps what is being typed in it however its neighbours move."""
    return "f" + blake2b(_address(action, args).encode(), digest_size=5).hexdigest()


templates().globals.update(post=post, show=show, control_id=control_id)
