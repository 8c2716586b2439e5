import pkgutil
from importlib import import_module

from django.apps import AppConfig


class RegisteringConfig(AppConfig):
    """Imports the whole app, so that each module can register its actions and panels."""

    default = False

    def ready(self) -> None:
        for module in pkgutil.walk_packages([self.path], f"{self.name}."):
            if ".migrations" not in module.name:
                import_module(module.name)


class CampaignsConfig(RegisteringConfig):
    default = True
    name = "campaigns"
