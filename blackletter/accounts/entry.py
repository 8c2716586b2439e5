"""The ways in (as a guest, with a new account, with an old one) and the way out for good."""

from collections.abc import Callable

from django.contrib.auth import login, logout
from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.http import HttpRequest

from blackletter.accounts.forms import TAKEN, SignUpForm
from blackletter.accounts.models import User

Heir = Callable[[User, User], None]
Farewell = Callable[[User], None]
_heirs: list[Heir] = []
_farewells: list[Farewell] = []


def when_guest_signs_in(heir: Heir) -> Heir:
    """Register `heir(guest, account)`, which hands what a guest had to the account that they sign in to."""
    _heirs.append(heir)
    return heir


def before_deleting(farewell: Farewell) -> Farewell:
    """Register `farewell(user)`, which is called as the user is deleted."""
    _farewells.append(farewell)
    return farewell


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
    """Ends all the user's sessions, and gives this browser a new one."""
    user.set_password(password)
    with transaction.atomic():
        user.save()
        request.session.flush()
        login(request, user)


@transaction.atomic
def sign_in(request: HttpRequest, user: User) -> None:
    current = signed_in(request)
    if current and current.is_guest:
        for heir in _heirs:
            heir(current, user)
    login(request, user)


@transaction.atomic
def delete_account(request: HttpRequest, user: User) -> None:
    for farewell in _farewells:
        farewell(user)
    logout(request)
    user.delete()
