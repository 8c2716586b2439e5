from django.urls import path

from combat import forecasts

urlpatterns = [path("t/<slug:key>/forecast/<slug:plan_id>", forecasts.show_forecast)]
