"""The advice on a sentence as plain JSON, for the editor, the API and the command alike."""

from webapp.search.plain import Json, plain
from webapp.search.scope import Scope
from webapp.search.searches import covering_as_json
from webapp.writing.citing import cite
from webapp.writing.learning import schedule_learning

SIZE = 3
EXAMPLES = 2
CONTEXT = 2


def check_sentence(scope: Scope, text: str, examples: int = EXAMPLES) -> Json:
    from retrieval.phrases.advice import check

    result: Json = plain(check(scope.indexes, text, examples=examples))
    schedule_learning(scope.corpora[0])
    alternatives = [option for suggestion in result["suggestions"] for option in suggestion["alternatives"]]
    cite([line for option in alternatives for line in option["examples"]])
    cite([line for borrowing in result["borrowings"] for line in borrowing["lines"]])
    result["borrowings"] = list(filter(_is_from_one_paper, result["borrowings"]))
    return {**result, "source_language": scope.language}


def recommend_examples(scope: Scope, text: str, size: int = SIZE) -> Json:
    """A cover object whose examples have their citations."""
    from retrieval.phrases.advice import recommend

    result = covering_as_json(scope, recommend(scope.indexes, text, size=size))
    cite(result["examples"], CONTEXT)
    return result


def advise(scope: Scope, text: str, size: int = SIZE) -> Json:
    return {**recommend_examples(scope, text, size), **check_sentence(scope, text)}


def _is_from_one_paper(borrowing: Json) -> bool:
    """Words that two papers use in different sentences belong to neither."""
    papers = [{cited["document_id"] for cited in line["citations"]} for line in borrowing["lines"]]
    return not all(papers) or bool(set.intersection(*papers))
