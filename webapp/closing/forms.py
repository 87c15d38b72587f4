"""What someone types to show that they mean it."""

from django import forms
from django.contrib.auth import authenticate
from django.http import HttpRequest, QueryDict

from webapp.projects.models import Project


class NameForm(forms.Form):
    name = forms.CharField(label="Type the project's name", widget=forms.TextInput({"autocomplete": "off"}))

    def __init__(self, project: Project, data: QueryDict | None) -> None:
        super().__init__(data)
        self.project = project

    def clean_name(self) -> None:
        if self.cleaned_data["name"].casefold().split() != self.project.name.casefold().split():
            raise forms.ValidationError("That is not its name.")


class PasswordForm(forms.Form):
    password = forms.CharField(
        label="Your password", strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, request: HttpRequest, data: QueryDict | None) -> None:
        super().__init__(data)
        self.request = request

    def clean_password(self) -> None:
        # A wrong one counts as a failed sign-in, so guesses are throttled here too.
        name = self.request.user.get_username()
        if not authenticate(self.request, username=name, password=self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password.")
