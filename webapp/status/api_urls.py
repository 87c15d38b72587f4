from django.urls import path

from webapp.status import api

urlpatterns = [path("status/", api.status, name="api-status")]
