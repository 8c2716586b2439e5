from django.urls import path

from campaigns.seats import front_views, link_views

urlpatterns = [
    path("", front_views.front_page, name="front"),
    path("sample/<slug:slug>/", front_views.try_sample, name="sample"),
    path("alone/<slug:slug>/", front_views.play_alone, name="alone"),
    path("restore/<slug:key>/", front_views.restore_campaign, name="restore-campaign"),
    path("password-nudge", front_views.password_nudge, name="password-nudge"),
    path("join/<slug:token>/", link_views.join, name="join"),
    path("join/<slug:token>/qr.svg", link_views.qr_code, {"of": "join"}, name="join-qr"),
    path("return/<slug:token>/", link_views.return_to_seat, name="return"),
    path("return/<slug:token>/qr.svg", link_views.qr_code, {"of": "return"}, name="return-qr"),
]
