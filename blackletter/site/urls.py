from django.urls import path

from blackletter.site import assets, manifest

urlpatterns = [
    path("assets/<digest>/<path:name>", assets.serve, name="asset"),
    path("manifest.webmanifest", manifest.manifest, name="manifest"),
]
