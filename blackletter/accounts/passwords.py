from django.utils.crypto import get_random_string


def random_password() -> str:
    """Easy to read out and to type on a phone; 79 bits."""
    return "-".join(get_random_string(4, "abcdefghjkmnpqrstuvwxyz23456789") for _ in range(4))
