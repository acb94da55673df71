"""Any rule set without hidden hands as an OpenSpiel game. It needs `pip install "raceboard[openspiel]"`."""

from os import PathLike
from typing import Any
from urllib.parse import quote, unquote

import numpy as np
import pyspiel

from raceboard._batch import MAX_STEPS
from raceboard._native import Episode, Game, rule_sets

_TYPE = pyspiel.GameType(
    short_name="raceboard",
    long_name="A race game of raceboard",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.PERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=6,
    min_num_players=2,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    # A name or a link. OpenSpiel splits its parameters at commas and brackets, so it is quoted as in a URL.
    parameter_specification={"rules": rule_sets()[0]},
)


class RaceboardGame(pyspiel.Game):  # type: ignore[misc]
    """Each draw is a chance node, and each leg an action."""

    def __init__(self, params: dict[str, str] | None = None) -> None:
        given = _TYPE.parameter_specification | (params or {})
        game = Game(unquote(given["rules"]))
        if game.has_hands:
            raise ValueError(f"{game.name} has hidden hands, which only `raceboard.pettingzoo` and `Batch` can play")
        info = pyspiel.GameInfo(
            num_distinct_actions=game.action_count,
            max_chance_outcomes=len(game.info["draws"]),
            num_players=game.seats,
            min_utility=-float(game.seats - 1 if game.seats > len(game.info["teams"]) else 1),
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=MAX_STEPS,
        )
        super().__init__(_TYPE, info, given)
        self.rules = game
        self.draws: list[str] = game.info["draws"]

    def __reduce__(self) -> tuple[type["RaceboardGame"], tuple[dict[str, str]]]:
        return RaceboardGame, (self.get_parameters(),)

    def new_initial_state(self) -> "RaceboardState":
        return RaceboardState(self)

    def max_chance_nodes_in_history(self) -> int:
        return MAX_STEPS

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "_Observer":
        return _Observer(self.rules, bool(iig_obs_type and iig_obs_type.perfect_recall))


class RaceboardState(pyspiel.State):  # type: ignore[misc]
    """A game that reaches the most steps ends without a winner."""

    def __init__(self, game: RaceboardGame) -> None:
        super().__init__(game)
        self.episode = Episode(game.rules, 0)
        self._steps = 0

    def is_terminal(self) -> bool:
        return self.episode.turn is None or self._steps >= MAX_STEPS

    def current_player(self) -> Any:
        if self.is_terminal():
            return pyspiel.PlayerId.TERMINAL
        return self.episode.turn if self.episode.is_drawn else pyspiel.PlayerId.CHANCE

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return self.episode.draws()

    def _legal_actions(self, player: int) -> list[int]:
        return self.episode.actions()

    def _apply_action(self, action: int) -> None:
        if self.episode.is_drawn:
            self.episode.act(action)
            self._steps += 1
        else:
            self.episode.enter(action)

    def _action_to_string(self, player: int, action: int) -> str:
        game: RaceboardGame = self.get_game()
        return game.draws[action] if player == pyspiel.PlayerId.CHANCE else game.rules.action_name(action, player)

    def returns(self) -> list[float]:
        return self.episode.rewards()

    def __str__(self) -> str:
        return str(self.episode)


class _Observer:
    def __init__(self, game: Game, recalls_all: bool) -> None:
        self._recalls_all = recalls_all
        self.tensor = np.zeros(game.observation_size, np.float32)
        self.dict = {"observation": self.tensor}

    def set_from(self, state: RaceboardState, player: int) -> None:
        self.tensor[:] = state.episode.observation(player)

    def string_from(self, state: RaceboardState, player: int) -> str:
        return str(state.history_str() if self._recalls_all else state)


def load(rules: Game | str | PathLike[str], **options: Any) -> RaceboardGame:
    """A `pyspiel.Game`. Keywords change options of the rules."""
    game = Game(rules, **options)
    # OpenSpiel makes a game again from its parameters alone, so they must need no file.
    word = game.name if game.name in rule_sets() and game == Game(game.name) else game.link
    return RaceboardGame({"rules": quote(word, safe=":/")})


pyspiel.register_game(_TYPE, RaceboardGame)
