"""A second bound for `weighted`: how many tokens of the query a row can meet in their order.

Rules on common words let most rows pass the first bound, which ignores order. This one is the longest common
subsequence, 64 cells at a time (Hyyrö 2004), where a word also equals those that an offer puts in its place.
"""

from typing import NamedTuple

import numpy as np

from retrieval.kernels import Bits, Ints, count_bits, kernel, leaf
from retrieval.paraphrases.checked import END, HEAD, LEFT, LENGTH, START, TAIL

_ONE = np.uint64(1)


class Meetings(NamedTuple):
    slots: Ints
    """For each word of the vocabulary, its column in `places`; 0 when it meets nothing."""
    places: Bits
    """For each 64 tokens of the query and each word, a bit for each token that the word can meet."""


@kernel
def find_meetings(query: Ints, offers: Ints, vocabulary_size: int) -> Meetings:
    met = [(np.int64(word), np.int64(place)) for place, word in enumerate(query) if word > 0]
    for offer in offers:
        start, end = offer[START], offer[END]
        first, last = LEFT + offer[HEAD], LEFT + offer[LENGTH] - offer[TAIL]
        # A rule that adds or drops words keeps one beside them, which meets itself.
        while start < end and first < last and query[start] == offer[first]:
            start, first = start + 1, first + 1
        while start < end and first < last and query[end - 1] == offer[last - 1]:
            end, last = end - 1, last - 1
        for word in offer[first:last]:
            for place in range(start, end):
                met.append((np.int64(word), np.int64(place)))
    slots, columns = np.zeros(vocabulary_size, np.int32), 1
    for word, _ in met:
        if not slots[word]:
            slots[word], columns = columns, columns + 1
    places = np.zeros(((len(query) + 63) // 64, columns), np.uint64)
    for word, token in met:
        places[token >> 6, slots[word]] |= _ONE << np.uint64(token & 63)
    return Meetings(slots, places)


@leaf
def met_in_order(meetings: Meetings, tokens: Ints, first: int, last: int, carries: Ints) -> int:
    """The length of the subsequence in `tokens[first:last]`. `carries` is scratch space for each token.

    `unmet` has a zero at each token of the query where the subsequence grows by one.
    """
    total = 0
    for band in range(len(meetings.places)):
        places, unmet = meetings.places[band], ~np.uint64(0)
        for offset in range(np.uint64(last - first)):
            met = unmet & places[np.uint32(meetings.slots[np.uint32(tokens[np.uint64(first) + offset])])]
            added = unmet + met + np.uint64(carries[offset] if band else 0)
            carries[offset] = (met | unmet & ~added) >> np.uint64(63)
            unmet = added | (unmet ^ met)
        total += count_bits(~unmet)
    return total
