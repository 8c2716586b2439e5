from django.urls import path

from blackletter.reference import views

urlpatterns = [
    path("rules/", views.shelf, name="rules"),
    path("rules/<slug:slug>/", views.book, name="rulebook"),
    path("rules/<slug:slug>/odds/", views.odds, name="odds"),
    path("rules/<slug:slug>/summary/", views.summary, name="summary"),
]
