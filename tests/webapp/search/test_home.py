import json

import pytest
from lxml import html


def find(response, class_name):
    return html.fromstring(response.text).find_class(class_name)


def texts(response, class_name):
    return [" ".join(element.text_content().split()) for element in find(response, class_name)]


def test_with_no_corpus_an_editor_is_offered_import_and_the_sample(client_of, editor, viewer):
    assert "Load the sample" in client_of(editor).get("/").text
    assert "Ask one of its editors" in client_of(viewer).get("/").text


def test_during_the_first_import_the_page_points_to_its_progress(client_of, editor, project):
    project.corpora.create(name="Memory", source_language="en", stage="new")
    assert "See its progress" in client_of(editor).get("/").text


def test_the_newest_the_linked_or_the_last_searched_are_ticked(client_of, viewer, memory, make_corpus):
    other, client = make_corpus(["A sentence"], name="Other"), client_of(viewer)

    def ticked(path):
        return html.fromstring(client.get(path).text).xpath("//input[@name='corpora'][@checked]/@value")

    assert ticked("/") == [str(other.pk)]
    assert ticked(f"/?corpus={memory.pk}") == [str(memory.pk)]
    client.post("/", {"text": "A sentence", "corpora": [memory.pk, other.pk]})
    assert ticked("/") == [str(memory.pk), str(other.pk)]


def test_a_match_shows_both_scores_the_diff_the_warning_and_the_repair(search):
    response = search("The buyer pays the fee within 6 days.")
    assert texts(response, "scores") == ["88% fuzzy plain 88%"]
    assert [(word.tag, word.text) for word in find(response, "diff")[0]] == [("del", "5"), ("ins", "6")]
    assert texts(response, "warning") == ["a number differs"]
    assert "innerhalb von 6 Tagen" in texts(response, "repaired")[0]


def test_a_number_with_separators_is_one_change(search, make_corpus):
    prices = make_corpus(["Please pay us 1,250.00 euros by the end of the week"], "Prices")
    response = search("Please pay us 3,480.50 euros by the end of the week", corpora=prices.pk)
    assert [word.text for word in find(response, "diff")[0]] == ["1,250.00", "3,480.50"]


def test_a_conflict_shows_the_other_translation(search):
    response = search("Save file")
    assert texts(response, "warning") == ["conflicting translations"]
    assert "Datei speichern" in texts(response, "alternatives")[0]


def test_a_language_without_a_list_says_that_negation_was_not_checked(search, make_corpus):
    finnish = make_corpus([("Kansi on turvallinen avata", "The lid is safe")], "Finnish", "fi", "en")
    assert "negation was not checked" in search("Kansi ei on turvallinen avata", corpora=finnish.pk).text


def test_segments_and_inputs_stay_text(search):
    response = search("Press <b>Start</b> & wait </script><script>alert(1)</script>", whole=True)
    page = html.fromstring(response.text)
    assert page.xpath("//img | //b | //script[not(@type='application/json')]") == []
    assert "<img src=x> drücken" in texts(response, "sentence")


def test_a_paragraph_is_searched_sentence_by_sentence(search):
    response = search("A red car stops.\r\nTwo dogs wait.", cover__method="bm25")
    [waiting] = find(response, "waiting")
    values = json.loads(waiting.get("hx-vals"))
    assert texts(response, "map-text") == ["A red car stops."]
    assert (values["text"], values["cover.method"]) == ("Two dogs wait.", ["bm25"])
    assert find(search("A red car stops. Two dogs wait.", whole=True), "waiting") == []


def test_a_method_that_cannot_run_leaves_the_other_standing(search):
    working, failing = texts(search("A red car", compare="sbert"), "covering")
    assert "100% of the words" in working
    assert "vectors" in failing


def test_the_page_says_why_meaning_is_missing(search):
    assert texts(search("A red car"), "map-note") == ["Search by meaning is switched off for this corpus."]


def test_a_search_works_without_scripts_and_is_not_cached(client_of, viewer, memory):
    response = client_of(viewer).post("/", {"text": "Save file", "corpora": memory.pk, "match.method": "dp"})
    form = html.fromstring(response.text).get_element_by_id("search")
    assert (form.fields["text"], form.fields["match.method"]) == ("Save file", "dp")
    assert texts(response, "percent") == ["100%"]
    assert "no-store" in response["Cache-Control"]


@pytest.mark.parametrize(
    ("text", "values", "message"),
    [
        ("  ", {}, "Type a sentence"),
        ("a" * 10_001, {}, "10000 characters"),
        ("Go on. " * 201, {}, "200 sentences"),
        ("Save file", {"corpora": []}, "Tick at least one"),
        ("Save file", {"match__threshold": 7}, "Threshold"),
        ("Save file", {"match__limit": 500}, "at most 50"),
    ],
    ids=["blank", "long", "sentences", "corpora", "threshold", "limit"],
)
def test_bad_input_is_explained(search, text, values, message):
    assert message in texts(search(text, **values), "error")[0]


def test_corpora_of_different_languages_are_refused(search, memory, make_corpus):
    french = make_corpus(["Une voiture rouge"], "French", "fr")
    assert "language" in texts(search("A red car", corpora=[memory.pk, french.pk]), "error")[0]


@pytest.mark.parametrize("path", ["", "cover", "concordance", "evidence", "lattice"])
def test_an_outsider_gets_nothing(client_of, outsider, memory, path):
    values = dict.fromkeys(["text", "phrase", "paraphrase", "segment"], "A red car")
    response = client_of(outsider).post(
        f"/search/{path}/" if path else "/",
        {**values, "corpora": memory.pk, "corpus": memory.name},
        headers={"HX-Request": "true"},
    )
    assert "has no corpus" in response.text


def test_the_lattice_comes_with_the_papers_table(search, rules):
    source = "the period laid down in article"
    response = search(
        "the period referred to in article", "/search/lattice/", segment=source, paraphrases=rules.pk
    )
    assert texts(response, "final") == ["0"]
    assert [node.text_content().strip() for node in find(response, "added") if node.tag == "g"] == [
        "referred",
        "to",
    ]


def test_a_rule_opens_on_its_evidence(search, make_corpus, run_jobs):
    pairs = [("Start the pump", "Pumpe starten"), ("Launch the pump", "Pumpe starten")]
    values = {
        "corpora": make_corpus(pairs, "Pumps").pk,
        "corpus": "Pumps",
        "phrase": "start",
        "paraphrase": "launch",
    }
    run_jobs()
    lines = texts(search("Launch it", "/search/evidence/", **values), "line")
    assert sorted(lines) == ["Launch the pump Pumpe starten", "Start the pump Pumpe starten"]


def test_only_an_editor_may_train_vectors(search, client_of, editor, memory):
    assert search("", "/search/fasttext/").status_code == 403
    client_of(editor).post("/search/fasttext/", {"corpora": memory.pk})
    assert memory.jobs.filter(kind="fasttext").count() == 1
