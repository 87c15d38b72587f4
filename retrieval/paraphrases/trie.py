"""The phrases of a rule table as a trie. A phrase is known by the number of the node that it leads to."""

from typing import NamedTuple

import numpy as np

from retrieval.index.ragged import first_at_least
from retrieval.index.side import Rows
from retrieval.kernels import Ints, leaf

ROOT = 0


class Trie(NamedTuple):
    """Nodes are numbered breadth first, so the children of one are neighbours, sorted by their words."""

    first_children: Ints
    last_words: Ints


def build_trie(phrases: Rows, vocabulary_size: int) -> tuple[Trie, Ints]:
    """The trie, and the node of each phrase."""
    lengths = phrases.lengths()
    nodes = np.full(len(lengths), ROOT, np.int64)
    steps, node_count = [np.array([-1])], 1  # A step is a parent and a word, as one number.
    longer = np.arange(len(lengths))
    for depth in range(lengths.max(initial=0)):
        longer = longer[lengths[longer] > depth]
        taken = nodes[longer] * vocabulary_size + phrases.tokens[phrases.starts[longer] + depth]
        level, places = np.unique(taken, return_inverse=True)
        nodes[longer] = node_count + places
        node_count += len(level)
        steps.append(level)
    parents, last_words = np.divmod(np.concatenate(steps), vocabulary_size)
    first_children = np.searchsorted(parents, np.arange(node_count + 1))
    return Trie(first_children.astype(np.int32), last_words.astype(np.int32)), nodes.astype(np.int32)


@leaf
def child(trie: Trie, node: int, word: int) -> int:
    """The node of this phrase with one more word, or -1 when no phrase of the table begins so."""
    end = trie.first_children[node + 1]
    place = first_at_least(trie.last_words, trie.first_children[node], end, word)
    return place if place < end and trie.last_words[place] == word else -1
