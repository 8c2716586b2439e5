"""Give an account a new, random password, and sign it out everywhere."""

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
    with folder.opened(create=False):
        upgrade(folder)
        user = get_user_model().objects.filter(username__iexact=options.username).first()
        if user is None:
            raise Problem(f"There is no account called {options.username!r}.")
        password = random_password()
        user.set_password(password)
        user.save()
    print(f"{user} can sign in with this password, and then change it: {password}")
