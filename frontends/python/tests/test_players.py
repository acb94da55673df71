import pickle
import random

import numpy as np
import pytest
from test_states import states

import raceboard
from raceboard import Game


def value(game, position, seat, depth, estimate):
    """Expectiminimax as the textbook has it, for two seats."""
    if winners := game.winners(position):
        return float(seat in winners)
    if depth == 0:
        return estimate(position, seat)
    best = max if position["turn"] == seat else min
    total = 0
    for draw, probability in game.draws(position).items():
        state = game.state(position, draw)
        total += probability * best(value(game, state.after(move), seat, depth - 1, estimate) for move in state.moves())
    return total


def progress(game):
    """The `progress` evaluator, for plain routes."""
    routes = game.info["routes"]
    growth = 1 + 6 / (game.info["pawns"] * (len(routes[0]) - 1))

    def estimate(position, seat):
        weights = [
            growth ** sum(map(route.index, pawns)) for route, pawns in zip(routes, position["pawns"], strict=True)
        ]
        return weights[seat] / sum(weights)

    return estimate


@pytest.mark.parametrize(
    "game", [Game("ur"), Game("senet"), Game("senet:ankh"), Game("oops", players=2), Game("backgammon:hyper")], ids=repr
)
def test_the_textbook_agrees_with_our_search(game):
    player, estimate = game.player("search:depth=2"), progress(game)
    for state in list(states(game, seed=5, every=3))[-12:]:
        textbook = {move: value(game, state.after(move), state.turn, 1, estimate) for move in state.moves()}
        assert player.values(state) == pytest.approx(textbook)
        assert textbook[player.choose(state)] == pytest.approx(max(textbook.values()))


class Steps:
    """The `progress` evaluator, from observations."""

    def __init__(self, game):
        self.game, self.calls = game, 0

    def __call__(self, observations):
        self.calls += 1
        pawns = observations[:, self.game.observation_parts["pawns"]].reshape(len(observations), self.game.seats, -1)
        growth = 1 + 6 / (self.game.info["pawns"] * (pawns.shape[2] - 1))
        weights = growth ** (pawns @ np.arange(pawns.shape[2]))
        return weights[:, 0] / weights.sum(axis=1)


@pytest.mark.parametrize("game", [Game("ur"), Game("oops", players=3), Game("oops:hands", players=2)], ids=repr)
def test_an_evaluator_of_ones_own_gives_the_values_of_ours(game):
    evaluator = Steps(game)
    ours, own = game.player("search:depth=2"), game.player("search:depth=2", evaluator=evaluator)
    some = list(states(game, seed=6, every=10))[:8]
    for state in some:
        assert max(own.values(state).values()) == pytest.approx(max(ours.values(state).values()))
    assert game.has_hands or evaluator.calls <= len(some)
    assert pickle.loads(pickle.dumps(own)).values(some[0]) == own.values(some[0])


def test_an_evaluator_plays_a_match():
    game = Game("ur")
    player = game.player("search:depth=2", evaluator=Steps(game))
    result = raceboard.match(game, [player, "random"], games=20).players[0]
    assert result.player == "search:depth=2,eval=Steps"
    assert result.low > 0.5


@pytest.mark.parametrize(
    ("player", "evaluator", "cause"),
    [
        ("search:depth=2", lambda rows: [0.5], "values for"),
        ("search:depth=2", lambda rows: np.full(len(rows), np.nan), "from 0 to 1"),
        ("search:depth=2", lambda rows: "even", "array of numbers"),
        ("search:depth=30", len, "less deep"),
        ("search:time=1s", len, "depth"),
        ("expert", len, "search:"),
    ],
)
def test_a_faulty_evaluator_is_refused(player, evaluator, cause):
    game = Game("ur")
    with pytest.raises(ValueError, match=cause):
        game.player(player, evaluator=evaluator).choose(game.state(game.start().position, "2"))


@pytest.mark.parametrize("rules", ["ur", "tock"])
def test_players_make_the_moves_of_a_match(rules, program, tmp_path):
    program("match", rules, "casual", "--games", 1, "--records", tmp_path, "--json")
    record = raceboard._json.load_result((tmp_path / "game-000001.json").read_text())
    game = Game(rules)
    state, player, played = game.start(seed=record.seed), game.player("casual"), []
    while not state.over:
        played.append(player.choose(state))
        state.play(played[-1])
    assert played == [turn["move"] for turn in record.turns]


def test_a_function_that_uses_its_seed_repeats_on_any_threads():
    def whimsical(state):
        return random.Random(state.player_seed).choice(state.moves())

    game = raceboard.Game("ur", pawns=2)
    one, two = (raceboard.match(game, [whimsical, "random"], games=40, threads=threads) for threads in (1, 2))
    assert one.tally == two.tally


def test_a_wrong_answer_names_its_function_and_its_position():
    def muddled(_state):
        return None

    with pytest.raises(ValueError, match=r"muddled answered wrongly in ur:finkel at `.*start.* \| \d`"):
        raceboard.match("ur", [muddled, "random"], games=2)
