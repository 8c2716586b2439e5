from django.urls import include, path

from blackletter.server.health import healthz
from blackletter.site import errors

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error

urlpatterns = [
    path("", include("campaigns.urls")),  # first, as they are tried in order and most requests are a table's
    path("healthz", healthz, name="healthz"),
    path("", include("blackletter.accounts.urls")),
    path("", include("blackletter.site.urls")),
    path("", include("blackletter.reference.urls")),
    path("", include("characters.urls")),
    path("", include("combat.urls")),
]
