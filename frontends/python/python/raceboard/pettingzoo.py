"""Any rule set as a PettingZoo environment. It needs `pip install "raceboard[pettingzoo]"`."""

import random
from os import PathLike
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from raceboard._batch import MAX_STEPS
from raceboard._native import Episode, Game

_MOST_OF_A_FEATURE = 1024
"""No count in an observation is larger: of pawns, of cards, or of the steps of one move."""


class RaceboardEnv(AECEnv):  # type: ignore[misc]
    """The agents are `player_0` and on, by seat. One acts several times running for the legs of one move."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "raceboard_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(self, game: Game, render_mode: str | None = None, max_steps: int = MAX_STEPS) -> None:
        super().__init__()
        if render_mode not in [None, *self.metadata["render_modes"]]:
            raise ValueError(f"`render_mode` must be 'ansi', 'human' or None, not {render_mode!r}")
        if not isinstance(max_steps, int) or max_steps < 1:
            raise ValueError(f"`max_steps` must be a whole number from 1, not {max_steps!r}")
        self.game = game
        self.render_mode = render_mode
        self.max_steps = max_steps
        self.possible_agents = [f"player_{seat}" for seat in range(game.seats)]
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(game.action_count) for agent in self.possible_agents
        }
        self.observation_spaces = {agent: self._new_observation_space() for agent in self.possible_agents}
        self._seeds = random.Random()
        self.reset()

    def _new_observation_space(self) -> spaces.Dict:
        observation = spaces.Box(0, _MOST_OF_A_FEATURE, (self.game.observation_size,), np.float32)
        mask = spaces.Box(0, 1, (self.game.action_count,), np.int8)
        return spaces.Dict({"observation": observation, "action_mask": mask})

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Begins a game. Without a seed, its draws follow from the last one that was given."""
        self._episode = Episode(self.game, self._seeds.getrandbits(64) if seed is None else seed)
        if seed is not None:
            self._seeds.seed(int(seed))
        self._steps = 0
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._go_on()

    def _go_on(self) -> None:
        self._episode.deal()
        if (seat := self._episode.turn) is None:
            self.rewards = dict(zip(self.agents, self._episode.rewards(), strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        elif self._steps >= self.max_steps:
            self.truncations = dict.fromkeys(self.agents, True)
        else:
            self.agent_selection = self.possible_agents[seat]

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self._episode.act(action)
        self._steps += 1
        self._go_on()
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        seat = self.possible_agents.index(agent)
        mask = np.zeros(self.game.action_count, np.int8)
        # Another seat's legal actions would show its cards.
        if seat == self._episode.turn:
            mask[self._episode.actions()] = 1
        return {"observation": self._episode.observation(seat), "action_mask": mask}

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self._episode.board())
        return self._episode.board() if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""


def env(
    rules: Game | str | PathLike[str], *, render_mode: str | None = None, max_steps: int = MAX_STEPS, **options: Any
) -> RaceboardEnv:
    """An AEC environment with an action mask. Other keywords change options of the rules."""
    return RaceboardEnv(Game(rules, **options), render_mode, max_steps)
