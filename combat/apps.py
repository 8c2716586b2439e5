from campaigns.apps import RegisteringConfig


class CombatConfig(RegisteringConfig):
    default = True
    name = "combat"
