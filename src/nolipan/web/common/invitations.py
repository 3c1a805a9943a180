"""Links that another device can open, and their QR codes."""

from dataclasses import dataclass

import segno
from fastapi import Request, Response

from nolipan.web.common.site import site_of
from nolipan.web.server import network
from nolipan.web.server.hosting import EVERY_ADDRESS


@dataclass(frozen=True)
class Invitation:
    """A link for another device. `origins` are where this server may be reached, the likeliest first."""

    origins: list[str]
    path: str
    problem: str | None  # "loopback" or "no-network", if no phone can reach any of them

    @property
    def link(self) -> str:
        return self.origins[0] + self.path


def invitation_to(request: Request, path: str) -> Invitation:
    """Return an invitation to a path. LAN addresses replace the loopback, which a phone cannot reach."""
    here, lan = request.base_url.replace(path=""), site_of(request).hosting.host in EVERY_ADDRESS
    origins = [str(here.replace(hostname=address)) for address in (network.lan_addresses() if lan else [])]
    if not network.is_loopback(here.hostname or ""):
        origins = list(dict.fromkeys([str(here), *origins]))
    if origins:
        return Invitation(origins, path, None)
    return Invitation([str(here)], path, "no-network" if lan else "loopback")


def qr_code(link: str) -> Response:
    picture = segno.make_qr(link).svg_inline(omitsize=True, light="white", border=3)
    return Response(
        picture.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1), media_type="image/svg+xml"
    )
