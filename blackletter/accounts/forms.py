import unicodedata
from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import authenticate
from django.contrib.auth.password_validation import validate_password
from django.http import HttpRequest, QueryDict

from blackletter.accounts import throttle
from blackletter.accounts.models import User

TAKEN = "Someone has that username already. Try another, or sign in if it is you."


class UsernameField(forms.CharField):
    def __init__(self) -> None:
        typing = {"autocomplete": "username", "autocapitalize": "none", "spellcheck": "false"}
        super().__init__(
            max_length=40, widget=forms.TextInput(typing), error_messages={"required": "Enter a username."}
        )

    def clean(self, value: Any) -> str:
        # Measured twice: normalising a huge name is slow, and can make a short one longer.
        name = str(super().clean(unicodedata.normalize("NFKC", super().clean(value))))
        if not name.isprintable():
            raise forms.ValidationError("A username cannot hold invisible characters.")
        return " ".join(name.split())


class PasswordField(forms.CharField):
    def __init__(self, label: str = "Password", *, new: bool = False) -> None:
        super().__init__(
            label=label,
            help_text="Eight characters or more." if new else "",
            widget=forms.PasswordInput({"autocomplete": "new-password" if new else "current-password"}),
            max_length=200,
            strip=False,
            validators=[validate_password] if new else [],
            error_messages={"required": "Enter a password."},
        )


def check_password(request: HttpRequest, username: str, password: str) -> User | None:
    """Every guess at a password comes through here. It is counted first, so parallel guesses count too."""
    subject = username.upper()  # as the look-up compares it
    throttle.spend(request, throttle.SIGN_IN)
    throttle.spend(request, throttle.PASSWORD, subject)
    user = authenticate(request, username=username, password=password)
    if user:
        throttle.forget(request, throttle.PASSWORD, subject)
    return user


class NewAccountForm(forms.Form):
    username = UsernameField()
    password = PasswordField(new=True)

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        if User.objects.filter(username__iexact=username).exists():
            raise forms.ValidationError(TAKEN)
        return username


class SignUpForm(NewAccountForm):
    def clean_username(self) -> str:
        if not settings.SIGN_UP_OPEN:
            raise forms.ValidationError("Sign-up is closed here. Ask whoever runs this site for an account.")
        return super().clean_username()


class RequestForm(forms.Form):
    def __init__(self, request: HttpRequest, data: QueryDict | None = None) -> None:
        super().__init__(data, auto_id=f"{type(self).__name__}-%s")  # several share a page
        self.request = request


class SignInForm(RequestForm):
    username = UsernameField()
    password = PasswordField()

    def clean(self) -> None:
        if self.errors:
            return
        try:
            self.cleaned_data["user"] = user = check_password(self.request, **self.cleaned_data)
        except throttle.Throttled as throttled:
            raise forms.ValidationError({"password": str(throttled)}) from None
        if user is None:
            self.add_error("password", "That username and password do not match.")


class ConfirmForm(RequestForm):
    """For what only the account's owner may do, and not whoever picks up their phone."""

    current = PasswordField("Current password")

    def clean_current(self) -> None:
        try:
            user = check_password(self.request, str(self.request.user), self.cleaned_data["current"])
        except throttle.Throttled as throttled:
            raise forms.ValidationError(str(throttled)) from None
        if user is None:
            raise forms.ValidationError("That is not your password.")


class ChangePasswordForm(ConfirmForm):
    password = PasswordField("New password", new=True)
