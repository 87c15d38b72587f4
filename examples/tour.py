"""A tour of the library, with no server and no model: `python examples/tour.py [MEMORY [SENTENCE]]`.

MEMORY is a translation memory, such as a TMX or TSV file. Without one, the model-written sample is used.
"""

import re
import sys
from pathlib import Path

from retrieval import Index, cover, learn_rules, match
from retrieval.covering.prompt import few_shot_prompt
from retrieval.errors import QuiltworkError
from retrieval.formats.reading import read_segments
from retrieval.phrases.search import find_phrases

SAMPLE = Path(__file__).parents[1] / "webapp" / "samples" / "model-written-memory.tsv"
SENTENCE = "Turn off the device before you clean the drip tray."


def tour(memory: str | Path = SAMPLE, sentence: str = SENTENCE) -> None:
    reading = read_segments(memory, name=Path(memory).name)
    segments = list(reading)
    languages = reading.source_language or "en", reading.target_language
    sources, targets = [each.source for each in segments], [each.target for each in segments]
    index = Index.build(sources, targets, language=languages[0], target_language=languages[1])
    print(f"Searching {len(index):,} segments for: {sentence}")

    print("\nThe closest matches, word by word")
    for found in match(index, sentence, method="plain", limit=2):
        print(f"  {found.percent} %  {found.source}")

    rules = learn_rules(index)
    print(f"\nWith the {len(rules):,} paraphrases that the memory itself yields")
    for found in match(index, sentence, paraphrases=rules, limit=2):
        used = "".join(f" [{rule['from']} = {rule['to']}]" for rule in found.paraphrases)
        print(f"  {found.percent} %  {found.source}{used}")

    covering = cover(index, sentence, paraphrases=rules, size=3)
    print(f"\nExamples that together cover {covering.coverage:.0%} of it")
    for example in covering.examples:
        pieces = [sentence[span.start : span.end] for span in example.spans if span.best]
        print(f"  {example.source}\n    gives: {' | '.join(pieces)}")

    longest = max(re.findall(r"\w+", sentence), key=len, default="the")
    pattern = f"? {longest}"
    print(f"\nPhrases that fit: {pattern}")
    for phrase in find_phrases(index, pattern, limit=3).phrases:
        print(f"  {phrase.count} x {phrase.text}")

    print("\nA prompt for a language model\n")
    print(few_shot_prompt(covering, *languages))


if __name__ == "__main__":
    try:
        tour(*sys.argv[1:3])
    except QuiltworkError as error:
        sys.exit(str(error))
