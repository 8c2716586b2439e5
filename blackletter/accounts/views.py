from django.conf import settings
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from blackletter.accounts import entry, throttle
from blackletter.accounts.forms import ChangePasswordForm, ConfirmForm, SignInForm, SignUpForm
from blackletter.accounts.models import User

form_page = require_http_methods(["GET", "HEAD", "POST"])


@never_cache
@form_page
def sign_in(request: HttpRequest) -> HttpResponse:
    form = SignInForm(request, _posted(request))
    if form.is_valid():
        entry.sign_in(request, form.cleaned_data["user"])
        return HttpResponseRedirect(_onward(request))
    return _page(request, "sign_in", form=form)


@never_cache
@form_page
def sign_up(request: HttpRequest) -> HttpResponse:
    user = entry.signed_in(request)
    if user and not user.is_guest:
        return redirect("account")
    form = SignUpForm(_posted(request))
    if form.is_bound:
        throttle.spend(request, throttle.SIGN_UP)
    if form.is_valid() and entry.sign_up(request, form):
        return HttpResponseRedirect(_onward(request) if "next" in request.GET else _done("account"))
    return _page(request, "guest" if user else "sign_up", form=form)


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    logout(request)
    return redirect("/")


@never_cache
@require_safe
@login_required
def account(request: HttpRequest) -> HttpResponse:
    if _user(request).is_guest:
        return _page(request, "guest", form=SignUpForm())
    return _account_page(request)


@never_cache
@form_page
@login_required
def change_password(request: HttpRequest) -> HttpResponse:
    if request.method != "POST" or _user(request).is_guest:
        return redirect("account")
    form = ChangePasswordForm(request, request.POST)
    if not form.is_valid():
        return _account_page(request, change=form)
    entry.set_password(request, _user(request), form.cleaned_data["password"])
    return redirect(_done("password"))


@never_cache
@form_page
@login_required
def delete_account(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("account")
    form = ConfirmForm(request, request.POST)
    if not _user(request).is_guest and not form.is_valid():
        return _account_page(request, delete=form)
    entry.delete_account(request, _user(request))
    return redirect("/")


def _user(request: HttpRequest) -> User:
    assert request.user.is_authenticated
    return request.user


def _posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def _onward(request: HttpRequest) -> str:
    """Where they were going, if that is on this site."""
    path = request.GET.get("next", "")
    ours = path.startswith("/") and path.isprintable() and url_has_allowed_host_and_scheme(path, None)
    return path if ours else "/"


def _done(what: str) -> str:
    return reverse("account", query={"done": what})


def _page(request: HttpRequest, name: str, **context: object) -> HttpResponse:
    onward = {"next": _onward(request)} if "next" in request.GET else {}
    context |= {"user": entry.signed_in(request), "open": settings.SIGN_UP_OPEN, "onward": onward}
    return render(request, f"accounts/{name}.html", context)


def _account_page(
    request: HttpRequest, change: ChangePasswordForm | None = None, delete: ConfirmForm | None = None
) -> HttpResponse:
    return _page(
        request,
        "account",
        change=change or ChangePasswordForm(request),
        delete=delete or ConfirmForm(request),
        done=request.GET.get("done"),
    )
