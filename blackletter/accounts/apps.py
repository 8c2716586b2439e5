from importlib import import_module

from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "blackletter.accounts"

    def ready(self) -> None:
        import_module("blackletter.accounts.chores")
