"""The routes of the page of the solved boards. They give answers away, so they close when analysis does."""

from fastapi import APIRouter, Depends, Request, Response

from nolipan.learning.solved import chosen_board, proof_line, solved_page
from nolipan.tusks.known import proof_file
from nolipan.web.common.edition import check_may_analyse
from nolipan.web.common.rendering import data, download, page

router = APIRouter(prefix="/tusks/solved", dependencies=[Depends(check_may_analyse)])


@router.get("")
async def results_page(request: Request, board: str = "", moves: str = "") -> Response:
    return page(request, "learn/solved.html", 200, **solved_page(chosen_board(board), moves))


@router.get("/line")
async def line(request: Request, board: str = "", moves: str = "") -> Response:
    return data(request, proof_line(chosen_board(board), moves))


@router.get("/proof")
async def proof(board: str = "") -> Response:
    chosen = chosen_board(board)
    return download(proof_file(chosen), f"{chosen.name}.proof", "application/octet-stream")
