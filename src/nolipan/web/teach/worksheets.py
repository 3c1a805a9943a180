"""Printable worksheets. All that makes one is in its address, so a link gives the same pages again."""

import secrets
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response

from nolipan.classroom.worksheets import Difficulty, worksheets
from nolipan.errors import NolipanError
from nolipan.pharaoh import tiles
from nolipan.pharaoh.operations import ALL, checked_operations, in_school_signs
from nolipan.web.common.rendering import go_to, page
from nolipan.web.security.fair_play import is_seated_pupil

router = APIRouter()

_MAX_PAGES = 30
_MAX_SEED = 999_999


# A plain function, so that FastAPI keeps its work off the event loop.
@router.get("/worksheets")
def worksheet_page(
    request: Request,
    is_pupil: Annotated[bool, Depends(is_seated_pupil)],
    operations: Annotated[list[str] | None, Query()] = None,
    difficulty: Difficulty = "easy",
    pages: Annotated[int, Query(ge=1, le=_MAX_PAGES)] = 1,
    seed: Annotated[int | None, Query(ge=0, le=_MAX_SEED)] = None,
    another: bool = False,
) -> Response:
    try:
        # A plus that was typed into the address arrives as a space.
        allowed, problem = checked_operations("".join(operations or [ALL]).replace(" ", "+")), None
    except NolipanError as error:
        allowed, problem = "", error.reason
    if seed is None or (another and allowed):
        fresh = request.url.remove_query_params("another").include_query_params(
            seed=secrets.randbelow(_MAX_SEED)
        )
        return go_to(f"{fresh.path}?{fresh.query}")
    return page(
        request,
        "teach/worksheets.html",
        400 if problem else 200,
        problem=problem,
        pages=pages,
        with_keys=not is_pupil,
        sheets_of_problems=worksheets(seed, difficulty, allowed, pages) if allowed else [],
        difficulty=difficulty,
        operations=allowed,
        signs=in_school_signs(allowed).replace(" ", "\N{NO-BREAK SPACE}"),
        seed=seed,
        faces=tiles.standard().dice,
        max_pages=_MAX_PAGES,
        max_seed=_MAX_SEED,
    )
