from django.urls import include, path

from blackletter.server.health import healthz

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("", include("blackletter.accounts.urls")),
    path("", include("blackletter.site.urls")),
    path("", include("blackletter.reference.urls")),
    path("", include("campaigns.urls")),
]
