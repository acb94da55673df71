"""Race board games for AI research: Senet, Ur, backgammon and more, with variants and exact values.

>>> state = Game("ur", pawns=5).start(seed=1)
>>> expert = state.game.player("expert")
>>> while not state.over:
...     state.play(expert.choose(state))

`raceboard.pettingzoo` and `raceboard.openspiel` need those libraries, and are imported when first used.
"""

import importlib
from types import ModuleType

from raceboard._batch import Batch, Step
from raceboard._jobs import grade, league, match, solve, study, train
from raceboard._json import Interrupted, Result
from raceboard._native import VERSION, Game, Move, Player, State, league_page, merge, rule_sets

__version__ = VERSION
__all__ = [
    "Batch",
    "Game",
    "Interrupted",
    "Move",
    "Player",
    "Result",
    "State",
    "Step",
    "grade",
    "league",
    "league_page",
    "match",
    "merge",
    "rule_sets",
    "solve",
    "study",
    "train",
]


def __getattr__(name: str) -> ModuleType:
    if name in ("openspiel", "pettingzoo"):
        return importlib.import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
