import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

JSON = "application/json"
SETS = "/api/v1/paraphrase-sets/"


@pytest.fixture
def api(client_of, owner):
    return client_of(owner)


@pytest.fixture
def rules(terms):
    return f"{SETS}{terms.pk}/rules/"


def test_an_import_is_a_job_and_then_a_set(api, corpus, run_jobs):
    file = SimpleUploadedFile("rules.tsv", b"big\tlarge\n")
    started = api.post(f"{SETS}import/", {"file": file, "into": "Terms", "corpora": corpus.pk})
    assert started.status_code == 202
    assert api.get(SETS).json()["results"] == []
    run_jobs()
    [made] = api.get(SETS).json()["results"]
    assert (made["name"], made["size"], made["corpora"]) == ("Terms", 2, [corpus.pk])
    assert b"large\tbig" in b"".join(api.get(f"{SETS}{made['id']}/export/"))


def test_a_set_is_made_changed_and_deleted(api, corpus):
    made = api.post(SETS, {"name": "Own", "language": "EN"}, JSON).json()
    changed = api.patch(f"{SETS}{made['id']}/", {"corpora": [corpus.pk]}, JSON).json()
    assert (changed["name"], changed["language"], changed["corpora"]) == ("Own", "en", [corpus.pk])
    assert api.delete(f"{SETS}{made['id']}/").status_code == 202
    assert api.get(SETS).json()["count"] == 0


def test_rules_are_searched_and_assessed(api, rules):
    found = api.get(rules, {"trust": "ignored", "search": "9"}).json()
    assert found["count"] == 2
    assert {(rule["trust"], rule["type"], rule["state"]) for rule in found["results"]} == {
        (0, 1, "undecided")
    }
    assert api.get(f"{rules}{found['results'][0]['id']}/").json() == found["results"][0]
    assert api.get(rules, {"state": "lost"}).status_code == 400


def test_a_rule_is_added_edited_and_removed(api, rules, rules_used):
    added = api.post(rules, {"phrase": "fee", "paraphrase": "charge"}, JSON).json()
    edited = api.patch(f"{rules}{added['id']}/", {"paraphrase": "price"}, JSON).json()
    assert (edited["state"], edited["trust"]) == ("added", 1)
    assert api.get(f"{rules}{added['id']}/").status_code == 404
    assert rules_used("The buyer pays the price") == [("fee", "price")]
    assert api.patch(f"{rules}{edited['id']}/", {"verdict": None}, JSON).status_code == 204
    assert rules_used("The buyer pays the price") == []


def test_a_verdict_can_take_in_the_reverse(api, rules, buyer_key):
    api.patch(f"{rules}{buyer_key}/", {"verdict": "rejected", "both_ways": True}, JSON)
    assert [rule["phrase"] for rule in api.get(rules, {"state": "off"}).json()["results"]] == [
        "buyer",
        "purchaser",
    ]


@pytest.mark.parametrize(
    "change", [{}, {"verdict": "maybe"}, {"verdict": None, "phrase": "a"}, {"phrase": "Purchaser"}]
)
def test_a_bad_change_is_refused(change, api, rules, buyer_key, terms):
    assert api.patch(f"{rules}{buyer_key}/", change, JSON).status_code == 400
    assert not terms.verdicts.exists()
