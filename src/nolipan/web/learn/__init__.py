"""The pages for learning alone."""

from fastapi import APIRouter

from nolipan.web.learn import analysis, daily, explorer, finding, practice, profiles, puzzles, tutorials

router = APIRouter()
for _module in (analysis, daily, explorer, finding, practice, profiles, puzzles, tutorials):
    router.include_router(_module.router)
