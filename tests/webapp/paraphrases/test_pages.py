import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from pytest_django.asserts import assertContains, assertNotContains

from webapp.paraphrases.verdicts import judge


@pytest.fixture
def url(terms, buyer_key):
    return lambda page="": terms.get_absolute_url() + page.format(key=buyer_key)


@pytest.fixture
def page(client_of, owner):
    return client_of(owner)


def test_the_list_shows_the_projects_own_sets(terms, client_of, viewer, outsider):
    assertContains(client_of(viewer).get("/paraphrases/"), "Used by default for Memory")
    assertContains(client_of(outsider).get("/paraphrases/"), "No paraphrases yet")


def test_a_viewer_sees_trust_and_its_reason_but_no_buttons(url, client_of, viewer):
    response = client_of(viewer).get(url(), {"search": "8"})
    assertContains(response, "It would change a number", count=2)
    assertNotContains(response, "Switch off")


def test_an_import_is_named_after_its_file(page, corpus, run_jobs, rules_used):
    file = SimpleUploadedFile("trade.tsv", b"purchaser\tbuyer\n")
    job = page.post("/paraphrases/import/", {"file": file, "both_ways": "on", "corpora": corpus.pk})
    run_jobs()
    assertContains(page.get(job.url, follow=True), "<h1>trade</h1>")
    assert rules_used() == [("buyer", "purchaser")]


def test_a_new_set_takes_typed_rules(page, corpus, rules_used):
    made = page.post("/paraphrases/new/", {"name": "Own", "corpora": corpus.pk})
    assertContains(page.get(made.url), "No rules yet")
    saved = page.post(f"{made.url}rules/new/", {"phrase": "buyer", "paraphrase": "purchaser"}, follow=True)
    assertContains(saved, "trust 1.00")
    assert rules_used() == [("buyer", "purchaser")]
    assertContains(page.post("/paraphrases/new/", {"name": "Own"}), "already has")


def test_a_row_switches_its_rule_off_and_back(page, url, rules_used):
    assertContains(page.post(url("rules/{key}/verdict/"), {"verdict": "rejected"}), "Undo")
    assert rules_used() == []
    assertNotContains(page.post(url("rules/{key}/verdict/"), {"verdict": ""}), "Undo")
    assert rules_used() == [("buyer", "purchaser")]


def test_editing_switches_the_old_wording_off(page, url, terms):
    page.post(url("rules/{key}/edit/"), {"phrase": "buyer", "paraphrase": "client"})
    assert dict(terms.verdicts.values_list("paraphrase", "accepted")) == {"purchaser": False, "client": True}


def test_rules_stay_text(page, url, terms, owner):
    judge(owner, terms, "<script>go()</script>", "x", True)
    assertContains(page.get(url()), "&lt;script&gt;go()")


@pytest.mark.parametrize("query", [{"type": 7}, {"corpus": 999}, {"search": "x" * 501}])
def test_a_bad_filter_gets_a_message(query, page, url):
    assertContains(page.get(url(), query), 'role="alert"')


@pytest.mark.parametrize("key", [5, 2**70])
def test_an_unknown_rule_is_not_found(key, page, url):
    assert page.get(url(f"rules/{key}/edit/")).status_code == 404


def test_the_corpus_page_chooses_default_sets(page, client_of, viewer, terms, corpus, rules_used):
    assertContains(page.get(corpus.get_absolute_url()), f'value="{terms.pk}" checked')
    assert client_of(viewer).post(f"/paraphrases/for/{corpus.pk}/").status_code == 403
    page.post(f"/paraphrases/for/{corpus.pk}/")
    assert rules_used() == []
    page.post(f"/paraphrases/for/{corpus.pk}/", {"sets": terms.pk})
    assert rules_used() == [("buyer", "purchaser")]


def test_settings_rename_a_set_and_keep_it_in_its_corporas_language(page, url, corpus):
    chosen = {"name": "Trade", "corpora": corpus.pk}
    assertContains(page.post(url("settings/"), chosen | {"language": "fr"}), "are in fr")
    assertContains(page.post(url("settings/"), chosen, follow=True), "<h1>Trade</h1>")


def test_deleting_asks_first(page, url, rules_used):
    assertContains(page.get(url("delete/")), "6 imported rules")
    assert rules_used() == [("buyer", "purchaser")]
    page.post(url("delete/"))
    assert page.get(url()).status_code == 404
    assert rules_used() == []
