"""Describes a position by what each stack can do and suffer, never by where it is, so any board will do.

Changing a pattern takes new weights: see `training`.
"""

from numba import int64, void

from nolipan.tusks.engine.compiled.bits import NONE, first, has, only, rest, size
from nolipan.tusks.engine.compiled.bounds import tallest_among
from nolipan.tusks.engine.compiled.jit import compiled, inlined
from nolipan.tusks.engine.compiled.moves import landings
from nolipan.tusks.engine.compiled.workspace import NODE, WORKSPACE, Node, Workspace
from nolipan.tusks.engine.layout import GRADES, MINE, NEUTRAL, THEIRS

_KINDS = 3 * GRADES  # a stack's colour and the grade of its height

# Where each family of patterns begins. The first three describe a stack, and the rest the whole position.
_CONTACT = 0
_PRIZES = _CONTACT + _KINDS * 256
_OUTLOOK = _PRIZES + _KINDS * 256
_SETTLED = _OUTLOOK + _KINDS * 256
_TEMPO = _SETTLED + 9 * 9 * 3
_PHASE = _TEMPO + 16 * 16
_RIVALS = _PHASE + 32 * 6
PATTERNS = _RIVALS + 16 * 16
PHASES = slice(_PHASE, _RIVALS)
PAIRS = 2 * GRADES * _KINDS * 48


@inlined
def _clamp(value: int, most: int) -> int:
    return max(-most, min(value, most)) + most


@inlined
def _describe_whole(space: Workspace, node: Node) -> None:
    mine, theirs = node.herds & node.live[MINE], node.herds & node.live[THEIRS]
    my_tallest = max(node.tallest[MINE], tallest_among(space, mine))
    their_tallest = max(node.tallest[THEIRS], tallest_among(space, theirs))
    settled = node.tallest[MINE] - node.tallest[THEIRS]
    lead = _clamp(settled if space.tallest_wins else node.lead, 4)
    space.patterns[0] = _SETTLED + (lead * 9 + _clamp(my_tallest - their_tallest, 4)) * 3 + _clamp(settled, 1)
    space.patterns[1] = _TEMPO + min(size(node.movers[MINE]), 15) * 16 + min(size(node.movers[THEIRS]), 15)
    space.patterns[2] = _PHASE + min(size(node.stacks), 31) * 6 + min(size(node.movers[NEUTRAL]), 5)
    space.patterns[3] = _RIVALS + min(node.tallest[MINE], 15) * 16 + min(node.tallest[THEIRS], 15)


@compiled(void, WORKSPACE, NODE)
def describe(space: Workspace, node: Node) -> None:
    """Fills `space.patterns`."""
    _describe_whole(space, node)
    # Stacks by how often each colour hits them, by whether a single piece does, and by how tall they are.
    twice, thrice, by_single = (NONE, NONE), (NONE, NONE), (NONE, NONE)
    for side in range(2):
        one = two = three = single = NONE
        movers = node.movers[side]
        while movers:
            targets = landings(space, node, first(movers))
            one, two, three = one | targets, two | one & targets, three | two & targets
            single |= targets if space.heights[first(movers)] == 1 else NONE
            movers = rest(movers)
        twice, thrice, by_single = (twice[1], two), (thrice[1], three), (by_single[1], single)
    space.twice_hit[MINE], space.twice_hit[THEIRS] = twice
    from_two = from_three = from_four = NONE
    stacks = node.stacks
    while stacks:
        grade = space.grades[space.heights[first(stacks)]]
        from_two |= only(first(stacks)) if grade >= 1 else NONE
        from_three |= only(first(stacks)) if grade >= 2 else NONE
        from_four |= only(first(stacks)) if grade >= 3 else NONE
        stacks = rest(stacks)

    count, mobile = 4, node.movers[MINE] | node.movers[THEIRS] | node.movers[NEUTRAL]
    for colour in range(3):
        rival = MINE if colour == THEIRS else THEIRS
        stacks, enemies, friends = node.live[colour], node.live[rival], node.live[1 - rival]
        guarded = node.hits[rival] | node.hits[NEUTRAL]
        while stacks:
            point = first(stacks)
            height = space.heights[point]
            grade = int64(space.grades[height])
            kind, targets = (colour * GRADES + grade) * 256, landings(space, node, point)
            grown = node.stacks if grade >= 2 else from_two if grade == 1 else from_three
            space.patterns_of[point] = count
            space.patterns[count] = (
                _CONTACT
                + kind
                + 64 * (has(node.hits[MINE], point) + has(twice[MINE], point) + has(thrice[MINE], point))
                + 16
                * (has(node.hits[THEIRS], point) + has(twice[THEIRS], point) + has(thrice[THEIRS], point))
                + 4 * min(size(targets & enemies), 3)
                + min(size(targets & ~enemies), 3)
            )
            space.patterns[count + 1] = (
                _PRIZES
                + kind
                + 128 * has(node.range[MINE], point)
                + 64 * has(node.range[THEIRS], point)
                + 32 * (targets & grown != 0)
                + 16 * (targets & grown & ~guarded != 0)
                + 8 * (targets & enemies & from_four != 0)
                + 4 * (targets & enemies & mobile != 0)
                + 2 * (targets & enemies & mobile & ~guarded != 0)
                + (targets & ~(friends & mobile) & ~guarded != 0)
            )
            space.patterns[count + 2] = (
                _OUTLOOK
                + kind
                + 128 * has(by_single[MINE], point)
                + 64 * has(by_single[THEIRS], point)
                + 32 * has(node.hits[NEUTRAL], point)
                + 16 * (targets & ~(friends & mobile) != 0)
                + 4 * min(size(space.reach[height + 1, point] & node.stacks), 3)
                + 2 * (space.beyond[height + 1, point] & node.stacks != 0)
                + (targets != 0)
            )
            count += 3
            stacks = rest(stacks)
    space.pattern_count = count


@inlined
def pair_pattern(space: Workspace, node: Node, origin: int, target: int) -> int:
    """What a move joins, and what the new stack could do and suffer."""
    upper, lower = space.heights[origin], space.heights[target]
    colour = has(node.live[THEIRS], target) + 2 * has(node.live[NEUTRAL], target)
    mover = has(node.live[NEUTRAL], origin) * GRADES + space.grades[upper]
    onward = space.reach[upper + lower, target] & node.stacks & ~only(origin)
    return int(
        (mover * _KINDS + colour * GRADES + space.grades[lower]) * 48
        + 16 * min(size(onward), 2)
        + 8 * (onward & node.live[THEIRS] != 0)
        + 4 * has(node.hits[THEIRS], target)
        + 2 * has(space.twice_hit[MINE], target)
        + (landings(space, node, target) != 0)
    )
