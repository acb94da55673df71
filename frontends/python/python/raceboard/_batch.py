"""Many games at once, for reinforcement learning."""

import random
from os import PathLike
from typing import Any, NamedTuple, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from raceboard import _native
from raceboard._native import Game

MAX_STEPS = 100_000
"""A game that takes so many actions is given up, since players that always pass would never end it."""


class Step(NamedTuple):
    """How a batch stands. Each array is new, and has a row for each game."""

    observations: NDArray[np.float32]
    """What the seat to move may know, seen from its side."""
    masks: NDArray[np.bool_]
    """Which actions it may take."""
    turns: NDArray[np.int64]
    """Which seat that is."""
    rewards: NDArray[np.float32]
    """What each seat gained by the last step: 1 for a win, while the losers pay in equal shares."""
    done: NDArray[np.bool_]
    """Whether that step ended a game. The first three arrays are then those of the next."""


class Batch:
    """`size` games that are stepped together. One that ends is begun again at once. Stepping releases the GIL."""

    def __init__(
        self,
        game: Game | str | PathLike[str],
        size: int,
        seed: int | None = None,
        *,
        max_steps: int = MAX_STEPS,
        **options: Any,
    ) -> None:
        self.game = Game(game, **options)
        self.size = size
        self._max_steps = max_steps
        self._begin(seed)

    def __reduce__(self) -> NoReturn:
        # A shallow copy would step the games of its original.
        raise TypeError("a Batch cannot be copied or pickled; make another from a seed")

    def _begin(self, seed: int | None) -> None:
        self._games = _native.Batch(self.game, self.size, seed, self._max_steps)
        self._next_seed = None if seed is None else random.Random(int(seed)).getrandbits(64)

    def reset(self, seed: int | None = None) -> Step:
        """Begins new games. Without a seed, their draws follow from the last one that was given."""
        self._begin(self._next_seed if seed is None else seed)
        return self.observe()

    def observe(self) -> Step:
        """How the games stand now."""
        return Step(*self._games.observe())

    def step(self, actions: ArrayLike) -> Step:
        """Takes one action in each game. If any is not legal, no game is stepped."""
        numbers = np.asarray(actions)
        if numbers.ndim != 1 or numbers.dtype.kind not in "iu":
            raise ValueError(
                f"actions are one whole number for each game, not {numbers.dtype} of shape {numbers.shape}"
            )
        return Step(*self._games.step(numbers.astype(np.int64, copy=False)))
