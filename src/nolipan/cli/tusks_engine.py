"""`nolipan tusks best`, `analyse` and `solve`."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from importlib import import_module
from pathlib import Path
from typing import Annotated

from nolipan import tusks
from nolipan.cli.console import complain, print_json, say, worded
from nolipan.cli.live import live_lines, show_rounds
from nolipan.cli.options import AsJson, option
from nolipan.cli.tusks_play import describe
from nolipan.cli.tusks_reading import PositionWords, read_position
from nolipan.i18n.phrases import Phrase, phrase
from nolipan.tusks import Analysis, Assessment, Position, Progress, Solution
from nolipan.tusks.engine import known_solution
from nolipan.tusks.engine.limits import DEFAULT_MEMORY
from nolipan.tusks.words import PLAYER_NAMES

Seconds = Annotated[float, option(phrase("How long to think."))]
Threads = Annotated[int, option(phrase("How many processor cores to use."))]
Memory = Annotated[int, option(phrase("The size of the table of positions."), metavar="MB")]
CheckpointFile = Annotated[
    Path | None, option(phrase("Keep the work in this file, and go on from it."), metavar="FILE")
]

_PROVED = {
    (1, 1): phrase("proved: a win"),
    (0, 0): phrase("proved: a draw"),
    (-1, -1): phrase("proved: a loss"),
    (0, 1): phrase("proved: at least a draw"),
    (-1, 0): phrase("proved: at most a draw"),
}


def best(
    words: PositionWords,
    seconds: Seconds = 1.0,
    threads: Threads = 1,
    memory: Memory = DEFAULT_MEMORY,
    as_json: AsJson = False,
) -> None:
    position = read_position(words)
    load_engine()
    move = str(tusks.best_move(position, seconds, threads=threads, memory=memory))
    if as_json:
        print_json({"position": str(position), "move": move})
    else:
        say(move)


def analyse(
    words: PositionWords,
    seconds: Seconds = 30.0,
    threads: Threads = 1,
    memory: Memory = DEFAULT_MEMORY,
    as_json: AsJson = False,
) -> None:
    position = read_position(words)
    load_engine()

    def report(latest: Analysis) -> None:
        if as_json:
            moves = [{**vars(one), "move": str(one.move), "proven": one.proven} for one in latest.moves]
            print_json(
                {"position": str(position), "depth": latest.depth, "nodes": latest.nodes, "moves": moves}
            )
        else:
            say("\n".join(_analysis_lines(position, latest)))

    rounds = tusks.analyse(position, seconds, threads=threads, memory=memory)
    show_rounds(rounds, lambda latest: _analysis_lines(position, latest), report)


def _analysis_lines(position: Position, analysis: Analysis) -> list[str]:
    heading = phrase(
        "{name} to move. Depth {depth}, {nodes} positions. A chance counts a draw as half a win.",
        name=PLAYER_NAMES[position.turn or "yellow"],
        depth=analysis.depth,
        nodes=format(analysis.nodes, ","),
    )
    return [worded(heading), *map(_move_line, analysis.moves)]


def _move_line(one: Assessment) -> str:
    line = f"{one.move!s:7} {assessment_in_words(one)}"
    if one.best < 0 and one.practical >= 0.01:
        return f"{line}, {worded(phrase('in practice: {chance}', chance=format(one.practical, '.0%')))}"
    return line


def assessment_in_words(assessment: Assessment) -> str:
    estimate = phrase("estimate: {chance}", chance=format(assessment.chance, ".0%"))
    return _with_proof([] if assessment.proven else [estimate], assessment)


def _with_proof(parts: list[Phrase], known: Assessment | Progress) -> str:
    proof = _PROVED.get((known.worst, known.best))
    return ", ".join(map(worded, [*parts, proof] if proof else parts))


def solve(
    words: PositionWords,
    threads: Threads = 1,
    memory: Memory = DEFAULT_MEMORY,
    checkpoint: CheckpointFile = None,
    afresh: Annotated[
        bool, option(phrase("Search, even if a proof that comes with Nolipan has the answer."), "--afresh")
    ] = False,
    as_json: AsJson = False,
) -> None:
    position = read_position(words)
    looked_up = not afresh and known_solution(position)
    if not looked_up:
        load_engine()
    with resumable(checkpoint), live_lines(logged=0) as show:
        solution = tusks.solve(
            position,
            threads=threads,
            memory=memory,
            progress=lambda now: show([_progress_line(now)]),
            checkpoint=checkpoint,
            afresh=afresh,
        )
    if as_json:
        move = solution.move and str(solution.move)
        print_json({"position": str(position), "value": solution.value, "move": move})
    elif position.turn is None:
        describe(position)
    else:
        say(result_in_words(PLAYER_NAMES[position.turn], solution))
        if looked_up:
            command = f"nolipan tusks verify {position.board.name}"
            complain(
                phrase(
                    "This is from the proof that comes with Nolipan. To check it: {command}", command=command
                )
            )


@contextmanager
def resumable(checkpoint: Path | None) -> Iterator[None]:
    """Treat being told to end as an interruption, and then say where the work is."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    except KeyboardInterrupt:
        if checkpoint:
            complain(
                phrase("The work is saved in {path}. The same command goes on from there.", path=checkpoint)
            )
        raise


def _progress_line(progress: Progress) -> str:
    line = phrase(
        "{time}  {nodes} positions, at move {number} of {moves}",
        time=timedelta(seconds=int(progress.seconds)),
        nodes=format(progress.nodes, ","),
        number=progress.moves_tried + 1,
        moves=progress.moves,
    )
    return _with_proof([line], progress)


def result_in_words(colour: Phrase, solution: Solution) -> Phrase:
    if solution.value > 0:
        return phrase("{colour} wins with {move}.", colour=colour, move=solution.move)
    if solution.value == 0:
        return phrase("{colour} draws with {move}.", colour=colour, move=solution.move)
    return phrase("{colour} loses, whatever the move.", colour=colour)


def load_engine() -> None:
    with live_lines() as show:
        show([worded(phrase("Starting the engine. The very first time takes about 20 seconds."))])
        import_module("nolipan.tusks.engine.searcher")
