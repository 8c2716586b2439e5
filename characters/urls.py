from django.urls import path

from characters import bringing

urlpatterns = [path("bring/", bringing.bring, name="bring")]
