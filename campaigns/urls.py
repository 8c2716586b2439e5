from django.urls import include, path

from campaigns import views
from campaigns.archive import views as archive
from campaigns.journal import images

urlpatterns = [
    path("csrf", views.renew_csrf, name="csrf"),
    path("t/<slug:key>/", views.show_page, name="table"),
    path("t/<slug:key>/do/<str:name>", views.do_action, name="action"),
    path("t/<slug:key>/show/<str:name>", views.show_fragment, name="fragment"),
    path("t/<slug:key>/images/<slug:image>", images.show_image, name="image"),
    path("t/<slug:key>/<slug:page>/images/<slug:image>", images.show_image),
    path("t/<slug:key>/export/campaign", archive.export_campaign),
    path("import/", archive.import_page, name="import"),
    path("formats/schema.json", archive.show_schema),
    path("screen/<slug:token>/images/<slug:image>", images.show_screen_image),
    path("t/<slug:key>/<str:name>/", views.show_page, name="page"),
    path("screen/<slug:token>/", views.show_screen, name="screen"),
    path("", include("campaigns.seats.urls")),
]
