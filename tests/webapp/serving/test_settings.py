"""What the server sends with every answer, and what it makes of its environment."""

import pytest


def test_the_deployment_check_is_clean_with_https(spawn):
    check = spawn("check", "--deploy", "--fail-level", "WARNING", QUILTWORK_URL="https://tm.example.org")
    assert check.communicate()[0] == "System check identified no issues (1 silenced).\n"


@pytest.mark.parametrize("variable", ["QUILTWORK_PROXY", "QUILTWORK_MAX_RATE"])
def test_a_bad_setting_is_named(spawn, capfd, variable):
    assert spawn("status", **{variable: "many"}).wait() == 1
    assert f"Quiltwork cannot start: {variable} must" in capfd.readouterr().err


@pytest.mark.parametrize(
    "path", ["/", "/corpora/", "/api/v1/corpora/", "/api/docs/", "/join/x/", "/nothing/"]
)
def test_no_answer_may_be_cached_run_inline_script_or_tell_its_path(client_of, owner, path):
    response = client_of(owner).get(path)
    policy = dict(each.strip().split(" ", 1) for each in response["Content-Security-Policy"].split(";"))

    assert policy.get("script-src", policy["default-src"]) == "'self'"
    assert {"private", "no-store"} <= set(response["Cache-Control"].split(", "))
    assert response["Referrer-Policy"] == "strict-origin"


def test_a_static_file_is_kept_and_checked_at_each_use(client):
    first = client.head("/static/css/status.css")
    again = client.head("/static/css/status.css", headers={"If-None-Match": first["ETag"]})

    assert (first["Cache-Control"], again.status_code) == ("max-age=0, public", 304)
