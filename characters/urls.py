from django.urls import path

from characters import archive, bringing

urlpatterns = [
    path("bring/", bringing.bring, name="bring"),
    path("t/<slug:key>/export/character/<slug:figure_id>", archive.export_character),
]
