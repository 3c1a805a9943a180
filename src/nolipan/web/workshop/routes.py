"""The workshop's router, which gathers all its routes under /workshop."""

from fastapi import APIRouter

from nolipan.web.workshop import boards, kits, shelves, tiles

router = APIRouter()
for _module in (shelves, boards, tiles, kits):
    router.include_router(_module.router, prefix="/workshop")
