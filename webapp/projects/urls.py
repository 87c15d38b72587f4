from django.urls import path

from webapp.projects import views

app_name = "projects"
urlpatterns = [
    path("project/", views.project_settings, name="settings"),
    path("projects/new/", views.create, name="create"),
    path("projects/switch/", views.switch, name="switch"),
    path("projects/<int:pk>/", views.change, name="change"),
    path("projects/<int:pk>/invite/", views.invite, name="invite"),
    path("invitations/<int:pk>/revoke/", views.revoke_invitation, name="revoke-invitation"),
    path("members/<int:pk>/", views.change_member, name="member"),
    path("members/<int:pk>/remove/", views.remove_member, name="remove-member"),
    path("members/<int:pk>/reset/", views.reset_member, name="reset-member"),
    path("tokens/", views.tokens, name="tokens"),
    path("tokens/<int:pk>/revoke/", views.revoke_token, name="revoke-token"),
]
