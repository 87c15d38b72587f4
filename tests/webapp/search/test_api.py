import jsonschema
import pytest
from drf_spectacular.generators import SchemaGenerator

from webapp.projects.tokens import issue_token


@pytest.fixture
def ask(client, viewer, memory):
    headers = {"Authorization": f"Token {issue_token(viewer, 'tests')}"}

    def post(kind, corpus=memory, **body):
        return client.post(f"/api/v1/corpora/{corpus.pk}/{kind}/", body, "application/json", headers=headers)

    return post


def test_a_match_has_both_scores_its_warnings_its_repair_and_its_diff(ask):
    text = "The buyer pays the fee within 6 days."
    [match] = ask("match", text=text).json()["matches"]
    assert (match["percent"], match["kind"], match["warnings"]) == (88, "fuzzy", ["number"])
    assert match["score"] == match["plain_score"] == pytest.approx(8 / 9)
    assert match["repaired"] == "Der Käufer zahlt die Gebühr innerhalb von 6 Tagen."
    assert [text[edit["start"] : edit["end"]] for edit in match["diff"] if edit["kind"] != "same"] == ["6"]


def test_the_explanation_can_be_left_out(ask):
    assert "diff" not in ask("match", text="Save file", explain=False).json()["matches"][0]


def test_paraphrase_sets_are_chosen_by_id(ask, rules):
    query = {"text": "the period referred to in article", "method": "dp"}
    [match] = ask("match", **query, paraphrases=[rules.pk]).json()["matches"]
    assert (match["score"], match["percent"], match["kind"]) == (1, 99, "paraphrase")
    assert ask("match", **query, paraphrases=[]).json()["matches"][0]["score"] == pytest.approx(4 / 6)


def test_offsets_count_code_points_of_the_text_as_sent(ask):
    result = ask("cover", text=" 🙂 red car", method="cov-form").json()
    [span] = result["examples"][0]["spans"]
    assert (result["input"], span["start"], span["end"]) == (" 🙂 red car", 3, 10)


def test_examples_can_be_pinned_and_rejected(ask, memory):
    car, dogs = (memory.segments.get(source__contains=word).pk for word in ("car", "dogs"))
    for chosen, other in [(car, dogs), (dogs, car)]:
        for choice in [{"pinned": [chosen]}, {"rejected": [other]}]:
            examples = ask("cover", text="at the gate", size=1, **choice).json()["examples"]
            assert [example["id"] for example in examples] == [chosen]


def test_a_covering_can_come_as_a_prompt(ask):
    assert "Ein rotes Auto hält am Tor." in ask("cover", text="A red car", prompt=True).json()["prompt"]


def test_a_prompt_never_mixes_target_languages(ask, make_corpus):
    french = make_corpus([("A red hat", "Un chapeau rouge")], name="French", target_language="fr")
    response = ask("cover", text="A red car", prompt=True, also=[french.pk])
    assert (response.status_code, "same target language" in response.json()["detail"]) == (400, True)


def test_the_concordance_searches_either_side_by_pages(ask):
    first, second = (
        ask("concordance", text="am Tor", side="target", limit=1, offset=n).json() for n in (0, 1)
    )
    assert first["count"] == 2
    assert {first["lines"][0]["source"][:3], second["lines"][0]["source"][:3]} == {"A r", "Two"}


def test_further_corpora_are_searched_too(ask, make_corpus):
    other = make_corpus([("Close the door", "Fermez la porte")], name="French", target_language="fr")
    [match] = ask("match", text="Close the door", also=[other.pk]).json()["matches"]
    assert (match["corpus"], match["target_language"]) == ("French", "fr")


@pytest.mark.parametrize("kind", ["match", "cover", "concordance"])
def test_another_projects_corpus_cannot_be_searched(ask, kind, make_corpus, outsider):
    secret = make_corpus([("The plan", "Der Plan")], project=outsider.memberships.get().project)
    assert ask(kind, corpus=secret, text="The plan").status_code == 404
    response = ask(kind, text="The plan", also=[secret.pk])
    assert (response.status_code, b"Der Plan" in response.content) == (400, False)


def test_another_projects_rules_cannot_be_used(ask, rules, outsider):
    rules.project = outsider.memberships.get().project
    rules.save()
    assert ask("match", text="the duration", paraphrases=[rules.pk]).status_code == 400


def test_a_token_is_required(client, memory):
    assert client.post(f"/api/v1/corpora/{memory.pk}/match/", {"text": "Save file"}).status_code == 401


@pytest.mark.parametrize(
    ("kind", "body", "blamed"),
    [
        ("match", {"text": ""}, "text"),
        ("match", {"text": "a" * 10_001}, "text"),
        ("match", {"threshold": 70}, "threshold"),
        ("match", {"threshold": "nan"}, "threshold"),
        ("match", {"method": "bm25"}, "method"),
        ("match", {"also": [2**70]}, "also"),
        ("cover", {"size": 0}, "size"),
        ("cover", {"pinned": [1], "rejected": [1]}, "pinned"),
        ("cover", {"method": "sbert"}, "vectors"),
        ("concordance", {"side": "both"}, "side"),
    ],
)
def test_bad_input_is_named(ask, kind, body, blamed):
    response = ask(kind, **{"text": "Save file", **body})
    assert response.status_code == 400
    assert blamed in response.text


def test_a_plain_match_takes_two_queries(ask, django_assert_num_queries):
    ask("match", text="Save file", method="plain")
    with django_assert_num_queries(2):
        ask("match", text="Save file", method="plain")


def closed(schema):
    """OpenAPI 3.0 as JSON Schema that allows no unlisted field."""
    if isinstance(schema, dict):
        schema = {key: closed(value) for key, value in schema.items()}
        if schema.get("type") == "object":
            schema["additionalProperties"] = False
        if schema.get("nullable"):
            schema["type"] = [schema["type"], "null"]
    return schema


@pytest.mark.parametrize(
    ("kind", "text", "rows"),
    [
        ("match", "Save file", "matches"),
        ("match", "the period referred to in article", "matches"),
        ("cover", "A red zebra", "examples"),
        ("concordance", "gate", "lines"),
    ],
)
def test_the_published_schema_describes_each_answer_exactly(ask, rules, kind, text, rows):
    operation = SchemaGenerator().get_schema(public=True)["paths"][f"/api/v1/corpora/{{id}}/{kind}/"]["post"]
    options = {"match": {"method": "dp", "paraphrases": [rules.pk]}, "cover": {"prompt": True}}.get(kind, {})
    answer = ask(kind, text=text, **options).json()
    assert answer[rows]
    jsonschema.validate(
        answer, closed(operation["responses"]["200"]["content"]["application/json"]["schema"])
    )
