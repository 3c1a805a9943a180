"""`nolipan tusks prove` and `verify`."""

import logging
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from nolipan.cli.console import complain, print_json, say, worded
from nolipan.cli.live import live_lines
from nolipan.cli.options import AsJson, Seed, argument, option
from nolipan.cli.tusks_engine import CheckpointFile, Memory, Threads, load_engine, result_in_words, resumable
from nolipan.cli.tusks_reading import PositionWords, read_position
from nolipan.errors import NolipanError
from nolipan.files.disk import read_file, replacing
from nolipan.i18n.phrases import Phrase, phrase
from nolipan.tusks import Board, Move, Solution
from nolipan.tusks.board import BUILT_IN
from nolipan.tusks.engine.limits import MAX_THREADS, check_resources
from nolipan.tusks.known import proof_file
from nolipan.tusks.words import PLAYER_NAMES

if TYPE_CHECKING:
    from nolipan.tusks.proving.proof import Proof
    from nolipan.tusks.proving.prover import Standing

_MEMORY = 1024
_NODES = 200_000_000


def prove(
    words: PositionWords,
    output: Annotated[
        Path | None, option(phrase("Where to write the proof, if not to BOARD.proof."), metavar="FILE")
    ] = None,
    checkpoint: CheckpointFile = None,
    scheduler: Annotated[
        str | None, option(phrase("Use the workers of this Dask scheduler."), metavar="ADDRESS")
    ] = None,
    workers: Annotated[
        int, option(phrase("How many workers to start on this computer."), min=1, max=MAX_THREADS)
    ] = 1,
    threads: Threads = 1,
    memory: Memory = _MEMORY,
    nodes: Annotated[
        int, option(phrase("Split any task that needs more positions than this."), min=1, max=10**15)
    ] = _NODES,
    as_json: AsJson = False,
) -> None:
    start = read_position(words)
    check_resources(threads, memory)
    if not find_spec("distributed"):
        raise NolipanError(
            "missing-extra", phrase("Proving needs Nolipan's “prove” extra, which installs Dask.")
        )
    from nolipan.tusks.proving.prover import Budget, Prover, cluster

    logging.disable(logging.ERROR)  # Dask logs a traceback for each fault that this command puts into words
    output = output or Path(f"{start.board.word.replace('/', '-')}.proof")
    checkpoint = checkpoint or Path(f"{output}.checkpoint")
    prover = Prover(start, checkpoint)
    with resumable(checkpoint), cluster(scheduler, workers) as client, live_lines(logged=0) as show:
        proof = prover.prove(client, Budget(nodes, memory, threads), lambda now: show([_progress_line(now)]))
        with replacing(output) as file:
            file.write(bytes(proof))
    if as_json:
        print_json(
            {**_result_as_data(proof), "file": str(output), "tasks": prover.tasks, "nodes": prover.nodes}
        )
    else:
        say(_result(proof))
        say(phrase("The proof is in {path}.", path=output))


def _progress_line(now: "Standing") -> str:
    work = phrase(
        "Workers {workers}, tasks {tasks}, positions {nodes}.",
        workers=now.workers,
        tasks=format(now.tasks, ","),
        nodes=format(now.nodes, ","),
    )
    sentences = [work]
    if now.move:
        sentences.append(phrase("First move: {move}.", move=now.move))
    if now.branches:
        settled = " → ".join(f"{settled}/{count}" for settled, count in now.branches)
        sentences.append(phrase("Defences settled: {settled}", settled=settled))
    return " ".join(map(worded, sentences))


def verify(
    file: Annotated[
        Path,
        argument("FILE", phrase("A proof's file, or a board's name for the proof that comes with Nolipan.")),
    ],
    sample: Annotated[
        int | None, option(phrase("Solve only this many leaves, chosen at random."), min=0)
    ] = None,
    seed: Seed = None,
    against: Annotated[
        str | None, option(phrase("Solve the leaves with this program."), metavar="PROGRAM")
    ] = None,
    checkpoint: CheckpointFile = None,
    threads: Threads = 1,
    memory: Memory = _MEMORY,
    as_json: AsJson = False,
) -> None:
    from nolipan.tusks.proving.proof import Proof
    from nolipan.tusks.proving.verifier import LeafCheck, WrongProofError, engine_solver, program_solver, walk

    check_resources(threads, memory)
    proof = Proof.parse(_proof_content(file))
    name = Path(against).name if against else "Nolipan"
    try:
        with live_lines(logged=0) as show:
            walked = walk(
                proof,
                lambda now: show([worded(phrase("Defences checked: {count}", count=f"{now.defences:,}"))]),
            )
        check = LeafCheck(
            proof, walked.leaves, solver_name=name, sample=sample, seed=seed, checkpoint=checkpoint
        )
        if check.total > check.earlier:
            if not against:
                load_engine()
            solver = program_solver(against) if against else engine_solver(proof.start.board, memory, threads)
            with resumable(checkpoint), live_lines(logged=0) as show:
                for count in check.run(solver):
                    solved = phrase(
                        "Leaves solved: {solved} of {total}", solved=f"{count:,}", total=f"{check.total:,}"
                    )
                    show([worded(solved)])
    except WrongProofError as error:
        complain(error.reason)
        if as_json:
            print_json({"error": error.code, "message": worded(error.reason)})
        raise typer.Exit(1) from error
    leaves = len(walked.leaves)
    if as_json:
        counts = {"moves": walked.moves, "defences": walked.defences, "leaves": leaves}
        checked = {"solver": name, "solved": check.total, "earlier": check.earlier}
        print_json({**_result_as_data(proof), **counts, **checked})
        return
    result = (
        _result(proof)
        if check.total == leaves
        else phrase("The proof claims: {result}", result=_result(proof))
    )
    say(f"{proof.start}\n{worded(result)}")
    say(
        phrase(
            "No defence is missing. Moves checked: {moves}. Defences answered: {defences}.",
            moves=f"{walked.moves:,}",
            defences=f"{walked.defences:,}",
        )
    )
    say(
        phrase(
            "Leaves confirmed by {solver}: {solved} of {total}.",
            solver=name,
            solved=f"{check.total:,}",
            total=f"{leaves:,}",
        )
    )
    if check.earlier:
        say(phrase("Taken from the checkpoint: {solved}.", solved=f"{check.earlier:,}"))
    say(phrase("The proof holds.") if check.total == leaves else phrase("The other leaves were not checked."))


def _proof_content(file: Path) -> bytes:
    """Return the file's bytes, or the shipped proof if it is a built-in board's name and no file."""
    from nolipan.tusks.proving.proof import MAX_BYTES

    if str(file).lower() not in BUILT_IN or file.is_file():
        return read_file(file, MAX_BYTES)
    return proof_file(Board.named(str(file)))


def _first_move(proof: "Proof") -> Move | None:
    entry = proof.start.turn and proof.entry(proof.start.turn, proof.start)
    return entry if isinstance(entry, Move) else None


def _result(proof: "Proof") -> Phrase:
    value = proof.need if proof.winner == proof.start.turn else -proof.need
    return result_in_words(PLAYER_NAMES[proof.start.turn or "yellow"], Solution(value, _first_move(proof)))


def _result_as_data(proof: "Proof") -> dict[str, object]:
    move = _first_move(proof)
    return {"position": str(proof.start), "winner": proof.winner, "move": move and str(move)}
