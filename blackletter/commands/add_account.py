"""Make an account with a random password, even when sign-up is closed."""

import argparse

from django.contrib.auth import get_user_model

from blackletter.accounts.passwords import random_password
from blackletter.server.caretaker import upgrade
from blackletter.server.data import DataFolder, add_data_argument
from blackletter.server.problems import Problem


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("username")
    add_data_argument(parser)


def run(options: argparse.Namespace) -> None:
    folder = DataFolder(options.data)
    with folder.opened():
        from blackletter.accounts.forms import NewAccountForm  # needs Django to be set up

        upgrade(folder)
        password = random_password()
        form = NewAccountForm({"username": options.username, "password": password})
        if not form.is_valid():
            raise Problem(form.errors["username"][0])
        user = get_user_model()(username=form.cleaned_data["username"])
        user.set_password(password)
        user.save()
    print(f"{user} can sign in with this password, and then change it: {password}")
