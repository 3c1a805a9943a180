"""How a server is set up."""

import re
import secrets
from dataclasses import dataclass, field

from nolipan.errors import NolipanError
from nolipan.phrases import phrase
from nolipan.store.database import Place
from nolipan.web.network import is_loopback

EVERY_ADDRESS = ("0.0.0.0", "::")
_SHORTEST_TOKEN = 16


@dataclass(frozen=True)
class Hosting:
    host: str
    port: int
    place: Place
    engine_workers: int
    engine_memory: float
    max_rooms: int
    keep_days: int | None
    log_level: str
    trusted_proxy: str
    teacher_password: str = field(repr=False)
    owner_token: str = field(repr=False)

    def __post_init__(self) -> None:
        if len(self.owner_token) < _SHORTEST_TOKEN or not re.fullmatch(r"[\w-]+", self.owner_token, re.ASCII):
            reason = phrase(
                "The owner's token is at least {least} letters, digits, - or _.", least=_SHORTEST_TOKEN
            )
            raise NolipanError("bad-token", reason)

    @property
    def lan(self) -> bool:
        return self.host in EVERY_ADDRESS or not is_loopback(self.host)

    def is_owner_token(self, token: str) -> bool:
        return secrets.compare_digest(token.encode(errors="replace"), self.owner_token.encode())
