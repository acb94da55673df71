"""Moves and steps a second, beside OpenSpiel's and Pgx's. Run it on one core: `taskset -c 0 python speed.py`."""

import random
import time
from collections.abc import Callable

import jax
import numpy as np
import pgx
import pyspiel
from pgx.experimental import auto_reset

import raceboard

SECONDS = 2
ROUNDS = 3
SIZE = 1024

Work = Callable[[], tuple[int, float]]
"""It does a little, and says how many moves or steps that was, and how long those took."""


def our_games(game: raceboard.Game) -> Work:
    def play() -> tuple[int, float]:
        begun, moves = time.perf_counter(), 0
        state = game.start(seed=random.getrandbits(32))
        while not state.over:
            state.play(random.choice(state.moves()))
            moves += 1
        return moves, time.perf_counter() - begun

    return play


def openspiel_games(name: str) -> Work:
    game = pyspiel.load_game(name)

    def play() -> tuple[int, float]:
        begun, moves = time.perf_counter(), 0
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                # Its own sampler is quicker than Python's.
                state.apply_action(pyspiel.sample_action(state.chance_outcomes(), random.random())[0])
            else:
                state.apply_action(random.choice(state.legal_actions()))
                moves += 1
        return moves, time.perf_counter() - begun

    return play


def random_actions(masks: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Picking is not timed, on either side."""
    return np.asarray(np.argmax(masks * (1 + rng.random(masks.shape, np.float32)), axis=1))


def our_batch(rules: str) -> Work:
    batch, rng = raceboard.Batch(rules, SIZE, seed=1), np.random.default_rng(1)
    masks = batch.reset().masks

    def step() -> tuple[int, float]:
        nonlocal masks
        actions, begun = random_actions(masks, rng), time.perf_counter()
        masks = batch.step(actions).masks
        return SIZE, time.perf_counter() - begun

    return step


def pgx_batch() -> Work:
    env, rng = pgx.make("backgammon"), np.random.default_rng(1)
    advance = jax.jit(jax.vmap(auto_reset(env.step, env.init)))
    state = jax.jit(jax.vmap(env.init))(jax.random.split(jax.random.PRNGKey(0), SIZE))

    def step() -> tuple[int, float]:
        nonlocal state
        actions = random_actions(np.asarray(state.legal_action_mask), rng)
        keys = jax.random.split(jax.random.PRNGKey(rng.integers(2**31)), SIZE).block_until_ready()
        begun = time.perf_counter()
        state = jax.block_until_ready(advance(state, actions, keys))
        return SIZE, time.perf_counter() - begun

    return step


def rate(work: Work) -> float:
    work()
    count, seconds = 0, 0.0
    while seconds < SECONDS:
        more, took = work()
        count, seconds = count + more, seconds + took
    return count / seconds


def main() -> None:
    contenders = {
        "loop, backgammon": our_games(raceboard.Game("backgammon")),
        "loop, OpenSpiel's backgammon": openspiel_games("backgammon"),
        "loop, ludo:german": our_games(raceboard.Game("ludo:german", players=2)),
        "loop, OpenSpiel's maedn": openspiel_games("maedn"),
        "batch, ur": our_batch("ur"),
        "batch, backgammon": our_batch("backgammon"),
        "batch, Pgx's backgammon": pgx_batch(),
    }
    rounds = [[rate(work) for work in contenders.values()] for _ in range(ROUNDS)]
    for name, median in zip(contenders, np.median(rounds, axis=0), strict=True):
        print(f"{name:32}{median:12,.0f} a second")


if __name__ == "__main__":
    main()
