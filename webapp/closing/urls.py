from django.urls import path

from webapp.closing import views

app_name = "closing"
urlpatterns = [
    path("projects/<int:pk>/delete/", views.delete_project, name="project"),
    path("account/close/", views.close, name="account"),
]
