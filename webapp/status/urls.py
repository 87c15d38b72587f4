from django.urls import path

from webapp.status import views

app_name = "status"
urlpatterns = [path("status/", views.page, name="page")]
