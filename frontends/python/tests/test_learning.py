import pickle
import random

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import mcts
from pettingzoo.test import api_test, seed_test

import raceboard
from raceboard import Batch, Game

WITHOUT_HANDS = [rules for rules in raceboard.rule_sets() if not Game(rules).has_hands]


def random_actions(step, rng):
    return np.argmax(step.masks * (1 + rng.random(step.masks.shape)), axis=1)


@pytest.mark.parametrize("rules", ["ur", "backgammon:hyper", "oops:quick", "oops:teams"])
def test_a_batch_pays_when_a_game_ends_and_begins_it_again(rules):
    game = Game(rules, pawns=2)
    batch, rng = Batch(game, 8, seed=1), np.random.default_rng(1)
    step, ended = batch.reset(), 0
    opening = step.observations[0, game.observation_parts["pawns"]]
    while ended < 20:
        step = batch.step(random_actions(step, rng))
        assert step.observations.shape == (8, game.observation_size)
        assert step.masks.any(axis=1).all()
        assert np.array_equal(step.rewards.max(axis=1) == 1, step.done)
        assert np.allclose(step.rewards.sum(axis=1), 0, atol=1e-6)
        assert (step.observations[step.done, game.observation_parts["pawns"]] == opening).all()
        ended += step.done.sum()


def test_a_game_of_a_batch_depends_only_on_the_seed_and_its_place():
    def trace(size, seed):
        batch = Batch("ur", size, seed=seed, max_steps=30)
        steps = [batch.reset()]
        for _ in range(70):
            steps.append(batch.step(steps[-1].masks.argmax(axis=1)))
        assert [number for number, step in enumerate(steps) if step.done[1]] == [30, 60]
        return [step.observations[1].tolist() for step in steps]

    assert trace(2, seed=1) == trace(50, seed=1) != trace(2, seed=2)


def test_each_reset_gives_new_games():
    first, second = (
        [batch.reset().observations.tolist() for _ in range(2)] for batch in [Batch("ur", 20, 1), Batch("ur", 20, 1)]
    )
    assert first == second
    assert first[0] != first[1]


def test_a_bad_action_steps_no_game():
    batch = Batch("ur", 3, seed=1)
    before = batch.observe()
    legal = before.masks.argmax(axis=1)
    for actions, cause in [
        ([*legal[:2], -1], "game 2: action -1"),
        (legal[:2], "3 games"),
        (legal + 0.5, "whole number"),
    ]:
        with pytest.raises(ValueError, match=cause):
            batch.step(actions)
    assert np.array_equal(batch.observe().observations, before.observations)
    with pytest.raises(ValueError, match="`size` must be"):
        Batch("tock", 10**6)


@pytest.mark.parametrize("rules", raceboard.rule_sets())
def test_the_environment_follows_a_state_that_makes_the_same_moves(rules):
    game, rng = Game(rules), random.Random(1)
    env, state = raceboard.pettingzoo.env(game), game.start(seed=8)
    env.reset(seed=8)
    while not state.over:
        assert env.agent_selection == f"player_{state.turn}"
        assert np.array_equal(env.last()[0]["observation"], state.observation())
        move = rng.choice(state.moves())
        for action in move.actions:
            assert game.action_name(action, state.turn).split(":")[-1] in str(move) or action == 0
            env.step(action)
        state.play(move)
    assert [seat for seat, reward in enumerate(env.rewards.values()) if reward == 1] == state.winners


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("rules", raceboard.rule_sets())
def test_pettingzoo_accepts(rules):
    api_test(raceboard.pettingzoo.env(rules, render_mode="ansi"), num_cycles=100)
    seed_test(lambda: raceboard.pettingzoo.env(rules), num_cycles=50)


def test_pettingzoo_truncates_a_long_game():
    api_test(env := raceboard.pettingzoo.env("senet", max_steps=5), num_cycles=20)
    env.reset(seed=1)
    for _ in range(5):
        env.step(env.last()[0]["action_mask"].argmax())
    assert all(env.truncations.values())


@pytest.mark.parametrize("rules", WITHOUT_HANDS)
def test_openspiel_accepts(rules):
    game = raceboard.openspiel.load(rules)
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)
    rng = np.random.RandomState(1)
    bot = mcts.MCTSBot(game, 2, 5, mcts.RandomRolloutEvaluator(1, rng), random_state=rng)
    state = game.new_initial_state()
    for _ in range(3):
        while state.is_chance_node():
            state.apply_action(state.chance_outcomes()[-1][0])
        action = bot.step(state)
        assert action in state.legal_actions()
        state.apply_action(action)


def test_openspiel_loads_a_game_again_by_its_name():
    game = raceboard.openspiel.load("ludo:german", players=3, pawns=2)
    for twin in [pyspiel.load_game(str(game)), pickle.loads(pickle.dumps(game)), raceboard.openspiel.load(game.rules)]:
        assert twin.rules == Game("ludo:german", players=3, pawns=2)
        assert len(twin.new_initial_state().chance_outcomes()) == 6
    with pytest.raises(ValueError, match="hidden hands"):
        raceboard.openspiel.load("tock")
