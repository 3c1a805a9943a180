"""What every action that a browser sends has in common."""

from pydantic import BaseModel, ConfigDict, Field


class Message(BaseModel):
    """The base of every action. The browser chooses `id`, and gets it back in the answer."""

    model_config = ConfigDict(strict=True, frozen=True, extra="forbid", defer_build=True)

    id: str = Field(pattern=r"^[A-Za-z0-9_-]{1,40}$")
