from django.contrib.auth.views import LoginView, LogoutView
from django.urls import path

from webapp.projects import account_views

urlpatterns = [
    path("login/", LoginView.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("account/", account_views.account, name="account"),
    path("reset/<secret>/", account_views.reset, name="reset"),
    path("welcome/<token>/", account_views.welcome, name="welcome"),
    path("join/<secret>/", account_views.join, name="join"),
]
