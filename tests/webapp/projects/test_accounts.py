import re
import socket
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest
from django.core.management import call_command
from django.urls import reverse

from webapp.projects.access import default_project, first_owner
from webapp.projects.first_start import welcome_path
from webapp.projects.models import Token

ACCOUNT = {"username": "first", "password1": "linen and indigo", "password2": "linen and indigo"}


def test_the_first_owner_has_no_password_until_the_link_is_used_once(client):
    project = default_project()
    assert not first_owner().has_usable_password()
    link = welcome_path()
    assert client.post(reverse("welcome", args=["guess"]), ACCOUNT).status_code == 404
    assert (
        "too common"
        in client.post(link, ACCOUNT | dict.fromkeys(["password1", "password2"], "password")).text
    )
    assert client.post(link, ACCOUNT).url == "/"
    assert client.get(reverse("corpora:list")).context["project"] == project
    assert client.post(link, ACCOUNT | {"username": "second"}).status_code == 404
    assert (first_owner().username, welcome_path()) == ("first", None)


@pytest.mark.parametrize("name", ["owner", "Owner"])
def test_the_first_owner_may_keep_the_placeholder_name(client, name):
    assert client.post(welcome_path(), ACCOUNT | {"username": name}).status_code == 302


def test_serve_prints_a_link_that_works_and_refuses_a_taken_port(spawn, capfd):
    server = spawn("serve", "--port", "0")
    link = next(line.strip() for line in server.stdout if "/welcome/" in line)
    with urlopen(link) as page:
        assert b"Welcome to Quiltwork" in page.read()
        assert "unsafe" not in page.headers["Content-Security-Policy"]
    port = re.match(r"http://127\.0\.0\.1:(\d+)/", link)[1]
    assert spawn("serve", "--port", port).wait(60) == 1
    assert f"Port {port} is in use" in capfd.readouterr().err
    server.kill()
    # The child worker shares this pipe, which so closes only when the child has gone too.
    assert server.communicate(timeout=60)[0].strip() == ""


def test_the_public_address_decides_the_hosts_and_the_cookies(spawn):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    server = spawn("serve", "--port", str(port), QUILTWORK_URL="https://tm.example.org")
    assert "https://tm.example.org/" in server.stdout.readline()
    login = f"http://127.0.0.1:{port}/login/"
    with urlopen(Request(login, headers={"Host": "tm.example.org"})) as page:
        assert "Secure" in page.headers["Set-Cookie"]
        assert "max-age" in page.headers["Strict-Transport-Security"]
    with pytest.raises(HTTPError, match="400") as refusal:
        urlopen(Request(login, headers={"Host": "other.example.org"}))
    assert b"QUILTWORK_URL" in refusal.value.read()
    server.kill()
    server.communicate(timeout=60)


def test_signing_in_is_paused_after_ten_wrong_passwords(client, owner):
    for _ in range(10):
        client.post(reverse("login"), {"username": "owner", "password": "wrong"})
    assert (
        client.post(reverse("login"), {"username": "owner", "password": "a long password"}).status_code == 429
    )


def test_a_password_is_changed(client_of, owner):
    new = dict.fromkeys(["new_password1", "new_password2"], "linen and indigo")
    client_of(owner).post(reverse("account"), new | {"old_password": "a long password"})
    assert first_owner().check_password("linen and indigo")


def test_htmx_is_sent_to_the_sign_in_page_as_a_whole(client):
    headers = {"HX-Request": "true", "HX-Current-URL": "http://testserver/corpora/"}
    assert client.get("/jobs/1/progress/", headers=headers)["HX-Redirect"] == "/login/?next=/corpora/"


def test_a_token_is_stored_hashed_and_can_be_revoked(client, client_of, capsys):
    call_command("token")
    secret = capsys.readouterr().out.strip()
    headers = {"Authorization": f"Token {secret}"}
    assert client.get("/api/v1/projects/", headers=headers).json()["results"][0]["role"] == "owner"
    assert secret not in str(list(Token.objects.values()))
    client_of(first_owner()).post(reverse("projects:revoke-token", args=[Token.objects.get().pk]))
    assert client.get("/api/v1/projects/", headers=headers).status_code == 401


def test_the_page_shows_a_new_token_once(client_of, viewer):
    client = client_of(viewer)
    response = client.post(reverse("projects:tokens"), {"name": "Script"})
    assert response.context["secret"] in response.text
    assert response.context["secret"] not in client.get(reverse("projects:tokens")).text
