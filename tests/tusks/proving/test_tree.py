"""The tree and the tasks, run one after another with no cluster."""

import pytest

from nolipan import tusks
from nolipan.tusks import Board, Position
from nolipan.tusks.proving.attempt import attempt
from nolipan.tusks.proving.finding import Finding
from nolipan.tusks.proving.proof import Proof, short_text
from nolipan.tusks.proving.tree import Tree, untried
from nolipan.tusks.proving.verifier import LeafCheck, walk
from nolipan.tusks.symmetry import identity, move_back, seen_through, symmetries
from tests.tusks.reference import ODD_BOARDS, plain_value, random_game, small

BOARDS = [Board.named("calf"), *ODD_BOARDS[2:]]


def proved(start, task):
    tree = Tree(start)
    while root := tree.root():
        node = next(untried(root))
        known = tree.transposition(node)
        for finding in [known] if known else task(node.position, node.need):
            tree.add(finding)
    return Proof.parse(bytes(tree.proof()))


def check(proof, value, solver):
    assert (proof.need if proof.winner == proof.start.turn else -proof.need) == value
    leaves = walk(proof).leaves
    assert len(list(LeafCheck(proof, leaves, solver_name="test").run(solver))) == len(leaves)


@pytest.mark.parametrize("board", BOARDS, ids=lambda board: board.name)
def test_a_proof_gives_the_solvers_result_and_verifies(board):
    for seed in range(2):
        start = next(one for one in random_game(board, seed) if one.stack_count <= 10)
        proof = proved(start, lambda position, need: attempt(position, need, 60, 1, 1))
        check(proof, tusks.solve(start).value, lambda position, need: tusks.solve(position).value >= need)


def test_one_task_unfolds_its_proof_further_for_smaller_leaves():
    start, sizes = Position.start("calf"), []
    for nodes in 10**7, 20_000, 2000:
        tasks = []
        proof = proved(
            start, lambda *task, nodes=nodes, tasks=tasks: tasks.append(task) or attempt(*task, nodes, 1, 1)
        )
        check(proof, 1, lambda position, need: tusks.solve(position, afresh=True).value >= need)
        sizes.append((len(tasks), len(walk(proof).leaves)))
    assert [tasks for tasks, _ in sizes] == [1, 1, 1]
    assert 1 == sizes[0][1] < sizes[1][1] < sizes[2][1]


def test_tasks_that_settle_nothing_give_a_whole_tree_for_wins_draws_and_losses():
    values = set()
    for board in BOARDS:
        for start in (
            position for seed in range(4) for position in small(list(random_game(board, seed)))[-4:]
        ):
            proof = proved(start, lambda position, need: [Finding(short_text(position), need, None, {}, 0)])
            values.add(value := plain_value(start, start.turn))
            check(proof, value, solver=None)
    assert values == {-1, 0, 1}


@pytest.mark.parametrize(
    ("board", "count"),
    [(Board.named("savanna"), 4), (Board.named("meadow"), 4), (ODD_BOARDS[2], 8), (ODD_BOARDS[5], 1)],
)
def test_a_symmetry_keeps_the_moves_and_the_identity(board, count):
    assert len(symmetries(board)) == count
    game = list(random_game(board, 1))
    assert len({identity(position) for position in game}) == len(game)
    for symmetry in symmetries(board):
        image = seen_through(game[3], symmetry)
        assert identity(image) == identity(game[3])
        assert {move_back(board, move, symmetry) for move in image.legal_moves()} == {*game[3].legal_moves()}


def test_mirrored_moves_share_one_task():
    start = Position.start("meadow")
    tree = Tree(start)
    tree.add(Finding(short_text(start), 1, None, {}, 0))
    # The five moves along the middle row are their own reflections.
    assert len(list(untried(tree.root()))) == (len(start.legal_moves()) + 5) // 2
