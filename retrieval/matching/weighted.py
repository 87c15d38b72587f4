"""Edit distance in which a trusted rule is one more kind of step, at the rule's own cost.

Costs are in hundredths of an edit. With no offers this is the plain distance, and its steps are the diff.
"""

import numpy as np

from retrieval.kernels import Ints, kernel, leaf
from retrieval.paraphrases.checked import COST, END, HEAD, LEFT, LENGTH, START, TAIL

EDIT = 100


@leaf
def stands_at(offers: Ints, offer: int, segment: Ints, start: int) -> bool:
    """Whether the whole left side of the offer is in the segment, from `start` on."""
    if start < 0 or start + offers[offer, LENGTH] > len(segment):
        return False
    for depth in range(offers[offer, LENGTH]):
        if segment[start + depth] != offers[offer, LEFT + depth]:
            return False
    return True


@kernel
def fill_costs(query: Ints, segment: Ints, offers: Ints, usable: Ints) -> Ints:
    """costs[j, i] is the cheapest way from the first j tokens of the segment to the first i of the query."""
    costs = np.full((len(segment) + 1, len(query) + 1), EDIT * (len(query) + len(segment)), np.int32)
    costs[0] = EDIT * np.arange(len(query) + 1)
    for place in range(len(segment)):
        for offer in usable:
            if stands_at(offers, offer, segment, place - offers[offer, HEAD]):
                reached = place + offers[offer, LENGTH] - offers[offer, HEAD] - offers[offer, TAIL]
                cost = costs[place, offers[offer, START]] + offers[offer, COST]
                costs[reached, offers[offer, END]] = min(costs[reached, offers[offer, END]], cost)
        costs[place + 1, 0] = cost = costs[place, 0] + EDIT
        for position in range(len(query)):
            replaced = costs[place, position] + EDIT * (query[position] != segment[place])
            cost = min(costs[place + 1, position + 1], replaced, min(cost, costs[place, position + 1]) + EDIT)
            costs[place + 1, position + 1] = cost
    return costs


@kernel
def trace(query: Ints, segment: Ints, offers: Ints) -> Ints:
    """The steps of a cheapest way: start and end in the query, the same in the segment, and the offer.

    The offer is -1 for a plain step, and a rule is used only where no plain step does as well.
    """
    costs = fill_costs(query, segment, offers, np.arange(len(offers)))
    steps = np.empty((len(query) + len(segment), 5), np.int64)
    place, position, first = len(segment), len(query), len(steps)
    while place or position:
        cost, used = costs[place, position], -1
        back_place, back_position = place - 1, position - 1
        if (
            place
            and position
            and cost == costs[place - 1, position - 1] + EDIT * (query[position - 1] != segment[place - 1])
        ):
            pass
        elif place and cost == costs[place - 1, position] + EDIT:
            back_position = position
        elif position and cost == costs[place, position - 1] + EDIT:
            back_place = place
        else:
            for used in range(len(offers)):
                start = place + offers[used, TAIL] - offers[used, LENGTH]
                back_place, back_position = start + offers[used, HEAD], offers[used, START]
                fits = offers[used, END] == position and stands_at(offers, used, segment, start)
                if fits and cost == costs[back_place, back_position] + offers[used, COST]:
                    break
        first -= 1
        steps[first] = back_position, position, back_place, place, used
        place, position = back_place, back_position
    return steps[first:]
