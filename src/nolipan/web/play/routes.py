"""The router that gathers the routes for starting and playing games, and the rules pages."""

from fastapi import APIRouter

from nolipan.web.play import game, new_pharaoh, new_tusks, rules

router = APIRouter()
for _module in (new_tusks, new_pharaoh, rules, game):
    router.include_router(_module.router)
