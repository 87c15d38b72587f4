"""Edit distance over a segment's lattice of paraphrases (Gupta et al. 2016, section 3.4).

`dp` is the paper's Algorithm 1, and `dpga` the greedy method that it is compared with. Both see a word as its
first position in the input, or -1 when the input lacks it, so tables and parts need no common vocabulary.
"""

from typing import Any

import numpy as np

from retrieval.index.side import Rows, row_tokens
from retrieval.kernels import Ints, kernel, leaf
from retrieval.paraphrases.rulebook import is_in_force
from retrieval.paraphrases.table import Rules
from retrieval.paraphrases.trie import ROOT, child

# A *path* is a reduced rule on one candidate. These are its columns; the words of its replacement follow.
CANDIDATE, TABLE, RULE, START, END, LENGTH, WORDS = range(7)

# A cell holds edits, then paths taken, then the row at which the last path began. So among equal distances
# the fewest paraphrases win, and a cell says where to go back to.
_PATH = 1 << 16
_EDIT = 1 << 32


@kernel
def input_places(query: Ints, vocabulary_size: int) -> Ints:
    """For each word of a vocabulary, its first position in the input, or -1."""
    places = np.full(vocabulary_size, -1, np.int16)
    for position in range(len(query) - 1, -1, -1):
        if query[position] > 0:
            places[query[position]] = position
    return places


@kernel
def find_paths(
    rules: Rules, judged: Ints, places: Ints, segments: Rows, table: int, width: int, every: bool
) -> Ints:
    """The paths on segments in the table's ids. Unless `every` is set, leave out those that cannot help.

    Words that the input lacks are no better than any others, so a path of them helps only by being short.
    """
    found = [(0, 0, 0)][:0]
    for candidate in range(len(segments.starts) - 1):
        segment = row_tokens(segments, candidate)
        for start in range(len(segment)):
            node = ROOT
            for end in range(start + 1, len(segment) + 1):
                node = child(rules.trie, node, segment[end - 1])
                if node < 0:
                    break
                for rule in range(rules.left_starts[node], rules.left_starts[node + 1]):
                    first, last = (
                        rules.phrases.starts[rules.right[rule]],
                        rules.phrases.starts[rules.right[rule] + 1] - 1,
                    )
                    helps = every or last - first < end - start
                    for position in range(first + rules.heads[rule], last - rules.tails[rule]):
                        helps |= places[rules.phrases.tokens[position]] >= 0
                    if helps and is_in_force(rules, rule, judged):
                        found.append((candidate, rule, start))
    paths = np.zeros((len(found), WORDS + width), np.int32)
    for path, (candidate, rule, start) in enumerate(found):
        head, tail = rules.heads[rule], rules.tails[rule]
        right = row_tokens(rules.phrases, rules.right[rule])
        paths[path, CANDIDATE], paths[path, TABLE], paths[path, RULE] = candidate, table, rule
        paths[path, START] = start + head
        paths[path, END] = start + len(row_tokens(rules.phrases, rules.left[rule])) - tail
        paths[path, LENGTH] = len(right) - head - tail
        for depth in range(paths[path, LENGTH]):
            paths[path, WORDS + depth] = places[right[head + depth]]
    return paths


@kernel
def lattice_distances(query: Ints, segments: Rows, paths: Ints, greedy: bool) -> tuple[Ints, Ints]:
    """Each candidate's distance, and for each path the stretch of the input that it was used for, or -1."""
    distances = np.zeros(len(segments.starts) - 1, np.int64)
    uses = np.full((len(paths), 2), -1, np.int64)
    # Chains of the paths that start at each token, in the order in which they are listed.
    first_at, next_at = np.full(len(segments.tokens), -1, np.int32), np.empty(len(paths), np.int32)
    for path in range(len(paths) - 1, -1, -1):
        token = segments.starts[paths[path, CANDIDATE]] + paths[path, START]
        next_at[path], first_at[token] = first_at[token], path
    for candidate in range(len(distances)):
        segment, starting = row_tokens(segments, candidate), first_at[segments.starts[candidate] :]
        if greedy:
            starting = _choose_greedily(query, segment, paths, starting, next_at)
        distances[candidate] = _best_reading(query, segment, paths, starting, next_at, greedy, uses)
    return distances, uses


@leaf
def extend(column: Ints, query: Ints, word: int, edit: int) -> None:
    """Turn a column of the table into the next, for one more word of the segment."""
    diagonal = column[0]
    column[0] = above = diagonal + edit
    for position in range(len(query)):
        left = column[position + 1]
        above = min(min(left + edit, diagonal + edit * (query[position] != word)), above + edit)
        column[position + 1], diagonal = above, left


@kernel
def _best_reading(
    query: Ints, segment: Ints, paths: Ints, first_at: Ints, next_at: Ints, forced: bool, uses: Ints
) -> int:
    """The least distance of any way through the lattice. When `forced`, a longer path cannot be passed by."""
    size = len(query) + 1
    cells = np.full((len(segment) + 1, size), _EDIT << 24, np.int64)
    came_by = np.full((len(segment) + 1, size), -1, np.int32)
    cells[0] = _EDIT * np.arange(size)
    column = np.empty(size, np.int64)
    for place in range(len(segment)):
        path = first_at[place]
        bypassed = forced and path >= 0 and not _is_one_word(paths, path)
        while True:
            for row in range(size):
                column[row] = cells[place, row] - cells[place, row] % _PATH + row + _PATH * (path >= 0)
            if path >= 0:
                for depth in range(paths[path, LENGTH]):
                    extend(column, query, paths[path, WORDS + depth], _EDIT)
            else:
                extend(column, query, segment[place], _EDIT)
            end = paths[path, END] if path >= 0 else place + 1
            for row in range(size):
                if column[row] < cells[end, row]:
                    cells[end, row], came_by[end, row] = column[row], path
            if path < 0 or bypassed:
                break
            path = next_at[path]
            while forced and path >= 0 and not _is_one_word(paths, path):
                path = next_at[path]
    place, row = len(segment), len(query)
    while place:
        path, began = came_by[place, row], cells[place, row] % _PATH
        if path >= 0:
            uses[path, 0], uses[path, 1] = began, row
        place, row = paths[path, START] if path >= 0 else place - 1, began
    return int(cells[-1, -1] // _EDIT)


@leaf
def _is_one_word(paths: Ints, path: int) -> bool:
    """Whether the path is of type 1 or 2, which the paper treats as a free alternative of a token."""
    return bool(paths[path, LENGTH] == 1 and paths[path, END] - paths[path, START] == 1)


@kernel
def _choose_greedily(query: Ints, segment: Ints, paths: Ints, first_at: Ints, next_at: Ints) -> Ints:
    """At each token, the path that `dpga` commits to, or else the first of the token's one-word alternatives.

    A reading is judged by one cell: its distance to the prefix of the input that is as long as it.
    """
    chosen = np.full(len(segment), -1, np.int32)
    column, written, place = np.arange(len(query) + 1), 0, 0
    while place < len(segment):
        best, best_column = -1, column
        best_rank: Any = (0, 0, 0)
        path = first_at[place]
        while path >= 0:
            if not _is_one_word(paths, path):
                length, replaced = paths[path, LENGTH], paths[path, END] - place
                along = column.copy()
                for depth in range(length):
                    extend(along, query, paths[path, WORDS + depth], 1)
                stored = _read_stored(
                    column, query, segment, paths, first_at, next_at, place, place + replaced
                )
                rank = (along[min(written + length, len(query))], -np.int64(length), -replaced)
                if rank[0] < stored[min(written + replaced, len(query))] and (best < 0 or rank < best_rank):
                    best, best_rank, best_column = path, rank, along
            elif chosen[place] < 0:
                chosen[place] = path
            path = next_at[path]
        if best >= 0:
            chosen[place] = best
            column, written, place = best_column, written + paths[best, LENGTH], paths[best, END]
        else:
            column = _read_stored(column, query, segment, paths, first_at, next_at, place, place + 1)
            written, place = written + 1, place + 1
    return chosen


@kernel
def _read_stored(
    column: Ints, query: Ints, segment: Ints, paths: Ints, first_at: Ints, next_at: Ints, start: int, end: int
) -> Ints:
    """The column after the segment's own words from `start` up to `end`, each with its free alternatives."""
    for place in range(start, end):
        before, column = column, column.copy()
        extend(column, query, segment[place], 1)
        path = first_at[place]
        while path >= 0:
            if _is_one_word(paths, path) and paths[path, WORDS] >= 0:
                other = before.copy()
                extend(other, query, paths[path, WORDS], 1)
                column = np.minimum(column, other)
            path = next_at[path]
    return column
