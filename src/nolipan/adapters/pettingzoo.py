"""Tusk Tactics as a PettingZoo AEC environment."""

import random
from os import PathLike, fspath
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils import wrappers

from nolipan.adapters._numbers import PLANES, actions_on, planes, returns
from nolipan.tusks import Board, Position
from nolipan.tusks.board_file import load_board
from nolipan.tusks.drawing import diagram
from nolipan.tusks.pieces import PLAYERS

__all__ = ["env"]

_AGENTS = ("player_0", "player_1")  # yellow and blue


def env(
    board: str | PathLike[str] | Board = "savanna", *, shuffled: bool = False, render_mode: str | None = None
) -> AECEnv:
    """Return a PettingZoo AEC environment for a board, a built-in board's name or a file's path.

    `env.unwrapped.position` is the `tusks.Position`. An illegal action raises `IllegalMoveError` and
    changes nothing.
    """
    chosen = board if isinstance(board, Board) else load_board(fspath(board))
    return wrappers.OrderEnforcingWrapper(_Tusks(chosen, shuffled, render_mode))


class _Tusks(AECEnv):  # type: ignore[misc]
    metadata: ClassVar[dict[str, object]] = {
        "name": "nolipan_tusks_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(self, board: Board, shuffled: bool, render_mode: str | None) -> None:
        super().__init__()
        self.render_mode, self.possible_agents = render_mode, list(_AGENTS)
        self.position = Position.start(board)
        self._shuffled, self._source, self._actions = shuffled, random.Random(), actions_on(board)
        points, actions = len(board.points), len(self._actions.moves)
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in _AGENTS}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, points, (points, PLANES), np.int8),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in _AGENTS
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        if seed is not None:
            self._source.seed(int(seed))
        self.position = Position.start(self.position.board)
        while self._shuffled:
            self.position = Position.start(self.position.board, seed=self._source.getrandbits(64))
            if self.position.turn:  # a sparse board can be shuffled into a finished game
                break
        self.agents = list(_AGENTS)
        self.rewards, self._cumulative_rewards = dict.fromkeys(_AGENTS, 0.0), dict.fromkeys(_AGENTS, 0.0)
        self.terminations, self.truncations = dict.fromkeys(_AGENTS, False), dict.fromkeys(_AGENTS, False)
        self.infos: dict[str, dict[str, object]] = {agent: {} for agent in _AGENTS}
        self._select_agent()

    def observe(self, agent: str) -> dict[str, NDArray[np.int8]]:
        player, mask = PLAYERS[_AGENTS.index(agent)], np.zeros(len(self._actions.moves), np.int8)
        if self.position.turn == player:
            mask[self._actions.legal(self.position)] = 1
        return {"observation": planes(self.position, player), "action_mask": mask}

    def step(self, action: int | None) -> None:
        if self.position.turn is None:
            self._was_dead_step(action)
            return
        self.position = self.position.play(self._actions.move(-1 if action is None else action))
        self.rewards = dict(zip(_AGENTS, returns(self.position), strict=True))
        self.terminations = dict.fromkeys(_AGENTS, self.position.turn is None)
        self._accumulate_rewards()
        self._select_agent()

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(diagram(self.position), end="\n\n")
        return diagram(self.position) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

    def _select_agent(self) -> None:
        self.agent_selection = _AGENTS[PLAYERS.index(self.position.turn or "yellow")]
        if self.render_mode == "human":
            self.render()
