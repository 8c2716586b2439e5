from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.sessions.base_session import AbstractBaseSession
from django.db import models, transaction
from django.db.models.functions import Lower
from django.utils import timezone


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username__iexact=username or "")


class User(AbstractBaseUser):
    """Someone who sits at tables. A guest has no username or password, and is known by a session alone."""

    username = models.CharField(max_length=40, null=True, blank=True, unique=True)
    created = models.DateTimeField(default=timezone.now)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"

    class Meta:
        constraints = [models.UniqueConstraint(Lower("username"), name="username_unique_in_any_case")]

    def __str__(self) -> str:
        return self.username or "a guest"

    def save(self, *args: Any, **kwargs: Any) -> None:
        """A new password ends every session. It is done here so that Django's own commands do it too."""
        with transaction.atomic(savepoint=False):
            if self.pk and getattr(self, "_password", None) is not None:
                Session.objects.filter(user=self).delete()
            super().save(*args, **kwargs)

    @property
    def is_guest(self) -> bool:
        return self.username is None

    def get_session_auth_hash(self) -> str:
        """Sessions are ended by deleting them, so that `Session.user` alone says who is signed in."""
        return "-"


class Session(AbstractBaseSession):
    """Deleting one sends `user:<id>` on the `blackletter` channel (by trigger), and sockets re-authorise."""

    user = models.ForeignKey(User, null=True, on_delete=models.CASCADE, related_name="sessions")


class Throttle(models.Model):
    """How often something has been tried since its window opened."""

    key = models.CharField(primary_key=True, max_length=64)
    count = models.PositiveIntegerField()
    until = models.DateTimeField()
