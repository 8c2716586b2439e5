from campaigns.apps import RegisteringConfig


class CharactersConfig(RegisteringConfig):
    default = True
    name = "characters"
