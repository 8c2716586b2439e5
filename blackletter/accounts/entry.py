"""The ways in: as a guest, with a new account, or with an old one."""

from collections.abc import Callable

from django.contrib.auth import login
from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.http import HttpRequest

from blackletter.accounts.forms import TAKEN, SignUpForm
from blackletter.accounts.models import User

Heir = Callable[[User, User], None]
_heirs: list[Heir] = []


def when_guest_signs_in(heir: Heir) -> Heir:
    """Register `heir(guest, account)`, which hands what a guest had to the account that they sign in to."""
    _heirs.append(heir)
    return heir


def signed_in(request: HttpRequest) -> User | None:
    return request.user if request.user.is_authenticated else None


def guest_for(request: HttpRequest) -> User:
    """Whoever is signed in; failing that, a new guest, who now is."""
    if user := signed_in(request):
        return user
    guest = User.objects.create(password=make_password(None))
    login(request, guest)
    return guest


def sign_up(request: HttpRequest, form: SignUpForm) -> User | None:
    """Make an account from a valid form and sign in to it. A guest becomes that account, seats and all.

    Gives None, with the error on the form, if someone took the name in the meantime.
    """
    current = signed_in(request)
    user = User.objects.get(pk=current.pk) if current and current.is_guest else User()
    user.username = form.cleaned_data["username"]
    try:
        set_password(request, user, form.cleaned_data["password"])
    except IntegrityError:
        form.add_error("username", TAKEN)
        return None
    return user


def set_password(request: HttpRequest, user: User, password: str) -> None:
    """Ends all the user's sessions but this one, which keeps its key so that its other tabs play on."""
    user.set_password(password)
    with transaction.atomic():
        staying = list(user.sessions.filter(pk=request.session.session_key)) if user.pk else []
        user.save()
        user.sessions.bulk_create(staying)
        login(request, user)


@transaction.atomic
def sign_in(request: HttpRequest, user: User) -> None:
    current = signed_in(request)
    if current and current.is_guest:
        for heir in _heirs:
            heir(current, user)
    login(request, user)
