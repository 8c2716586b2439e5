from django.urls import path

from characters import archive, bringing, printing

urlpatterns = [
    path("bring/", bringing.bring, name="bring"),
    path("t/<slug:key>/export/character/<slug:figure_id>", archive.export_character),
    path("t/<slug:key>/print/<slug:what>", printing.print_figures),
    path("rules/<slug:slug>/blank/", printing.print_blank, name="blank"),
]
