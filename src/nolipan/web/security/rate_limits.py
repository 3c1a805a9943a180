"""How fast a visitor may post, and how often anyone may guess at a code or the teachers' password."""

from nolipan.errors import NolipanError
from nolipan.i18n.phrases import phrase
from nolipan.runtime.limits import Allowance, too_fast
from nolipan.runtime.visitor import Visitor


class Guesses:
    """Limits wrong guesses, both of one visitor and of a crowd, such as everyone at one address.

    A visitor runs out first, so that one pupil cannot shut out a school.
    """

    def __init__(self, of_visitor: Allowance, of_crowd: Allowance) -> None:
        self._of_visitor = of_visitor
        self._of_crowd = of_crowd

    def check(self, visitor: Visitor, crowd: str) -> None:
        if self._of_visitor.left(visitor.id) < 1 or self._of_crowd.left(crowd) < 1:
            raise NolipanError("too-fast", phrase("There have been too many wrong tries. Wait a minute."))

    def count_wrong(self, visitor: Visitor, crowd: str) -> None:
        self._of_visitor.spend(visitor.id)
        self._of_crowd.spend(crowd)


class RateLimits:
    """The limits of one server on posts, and on guesses at codes and at the password."""

    def __init__(self) -> None:
        self.codes = Guesses(Allowance(60, 0.2), Allowance(1000, 1))  # the crowd is an address
        self.passwords = Guesses(Allowance(10, 1 / 30), Allowance(100, 0.1))  # and here, everyone
        self._posts = Allowance(1000, 20)

    def check_post(self, visitor: Visitor) -> None:
        if not self._posts.spend(visitor.id):
            raise too_fast()
