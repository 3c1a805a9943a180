"""The workshop's router, which gathers all its routes under /workshop."""

from fastapi import APIRouter

from nolipan.web.workshop import boards, designs, kits, tiles

router = APIRouter()
for _module in (designs, boards, tiles, kits):
    router.include_router(_module.router, prefix="/workshop")
