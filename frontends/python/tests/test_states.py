import copy
import json
import pickle
import random
from xml.etree import ElementTree

import numpy as np
import pytest
from conftest import ROOT

import raceboard
from raceboard import Game


def states(game, seed, every=1):
    """Some of the states of a random game."""
    state, rng = game.start(seed=seed), random.Random(seed)
    while not state.over:
        if rng.randrange(every) == 0:
            yield state.copy()
        state.play(rng.choice(state.moves()))


def finish(state):
    rng = random.Random(1)
    while not state.over:
        state.play(rng.choice(state.moves()))
    return state.position, state.winners


@pytest.mark.parametrize("rules", raceboard.rule_sets())
def test_moves_are_those_of_the_program(rules, program):
    game = Game(rules)
    whole = list(states(game, seed=1))
    some = whole[:: -1 - len(whole) // 40]
    assert any(move.winners for move in some[0].moves())
    requests = [{"op": "moves", "position": state.position, "draw": state.draw} for state in some]
    info, *replies = program("api", rules, requests=[{"op": "info"}, *requests])
    assert info == game.info
    for state, reply in zip(some, replies, strict=True):
        ours = [(str(move), state.after(move), move.hits, move.winners, move.card) for move in state.moves()]
        theirs = [
            (it["move"], it["position"], it["hits"], it.get("winners", []), it.get("card")) for it in reply["moves"]
        ]
        assert ours == theirs
        twin = game.state(state.position, state.draw)
        assert (twin.moves(), twin.key) == (state.moves(), state.key)


@pytest.mark.parametrize("rules", ["ur", "oops", "backgammon", "tock"])
def test_copies_and_pickles_go_on_alike(rules):
    for state in list(states(Game(rules), seed=2, every=20))[:3]:
        twins = [state.copy(), copy.copy(state), copy.deepcopy(state), pickle.loads(pickle.dumps(state))]
        move = pickle.loads(pickle.dumps(state.moves()[0]))
        assert move.position == state.after(move)
        other = finish(state.copy(seed=99))
        end = finish(state)
        assert [finish(twin) for twin in twins] == [end] * 4
        assert other != end
        assert pickle.loads(pickle.dumps(state)).winners == state.winners


def test_a_pickle_needs_no_file_of_rules(tmp_path):
    file = tmp_path / "mine.json"
    file.write_text(json.dumps({"extends": "ur", "rules": {"pawns": 2}}))
    kept = pickle.dumps(Game(file))
    file.unlink()
    assert pickle.loads(kept) == Game("ur", pawns=np.int64(2)) != Game("ur")
    assert hash(pickle.loads(kept)) == hash(Game("ur", pawns=2))


def test_a_move_says_whom_it_hits_and_who_wins():
    game = Game("senet:ankh", pawns=2)
    state = game.state({"pawns": [["28", "off"], ["1", "3"]], "turn": 0}, 3)
    assert {str(move): move.winners for move in state.moves()} == {"28-off": [0], "pass": []}
    assert game.winners(state.after("28-OFF")) == [0]
    assert game.draws(state.after("28-off")) == {}
    assert [move.hits for move in game.state("2,20/1,5 0", "3").moves()] == [[1], [], []]


def test_the_odds_of_a_card_follow_the_discards():
    game = Game("oops")
    position = game.start().position | {"discards": ["1"] * 5 + ["2"]}
    draws = game.draws(position)
    assert "1" not in draws
    assert (draws["2"], sum(draws.values())) == pytest.approx((3 / 39, 1))


def test_legs_can_be_written_in_any_order():
    game = Game("backgammon")
    state = game.state(game.start().position, "65")
    move = next(move for move in state.moves() if str(move).startswith("24-18,13"))
    assert state.after(",".join(reversed(str(move).split(",")))) == move.position


def test_an_observation_is_from_the_seats_own_side():
    game = Game("ur")
    for state in states(game, seed=3, every=10):
        routes, position = game.info["routes"], state.position
        exchanged = [
            [routes[1 - seat][routes[seat].index(place)] for place in position["pawns"][seat]] for seat in (1, 0)
        ]
        mirror = game.state({"pawns": exchanged, "turn": 1 - state.turn}, state.draw)
        assert np.array_equal(state.observation(0), mirror.observation(1))
        assert not np.array_equal(state.observation(0), state.observation(1))
        assert state.observation(0)[game.observation_parts["pawns"]].sum() == 14


@pytest.mark.parametrize("rules", ["oops:hands", "tock"])
def test_no_seat_sees_another_hand(rules):
    game = Game(rules)
    players = [game.player(name) for name in ["expert", "mcts:playouts=20"]]
    state = game.start(seed=4)
    position = state.position
    position["hands"][1], position["hands"][3] = position["hands"][3], position["hands"][1]
    one, other = game.state(state.position, seed=1), game.state(position, seed=1)
    assert np.array_equal(one.observation(0), other.observation(0))
    assert not np.array_equal(one.observation(1), other.observation(1))
    assert [player.values(one) for player in players] == [player.values(other) for player in players]


@pytest.mark.parametrize("rules", ["senet", "backgammon", "tock"])
def test_a_state_draws_its_board(rules):
    state = Game(rules).start(seed=1)
    assert "(seat 0) to move with" in str(state).splitlines()[-1]
    assert len(ElementTree.fromstring(state._repr_html_()).findall(".//{*}rect")) > 30


def finished():
    return Game("ur", pawns=1).state("home/start 0")


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: Game("sennet"), "senet"),
        (lambda: Game(3), "a name, a path or a Game"),
        (lambda: Game("ur", pawns=99), "pawns"),
        (lambda: Game("ur", pawn=3), "pawn"),
        (lambda: Game("ur", pawns=object()), "no number"),
        (lambda: Game("ur").start(seed=-1), "`seed` must be"),
        (lambda: Game("ur").state({"pawns": [], "turn": 0}), "position"),
        (lambda: Game("ur").state(Game("ur").start().position, "9"), "throw"),
        (lambda: Game("tock").draws(Game("tock").start().position), "no draw"),
        (lambda: Game("ur").start().play("1-99"), "not a legal move"),
        (lambda: Game("ur").start().play(None), "a Move or its notation"),
        (lambda: Game("ur").start().observation(2), "`seat` must be"),
        (lambda: Game("ur").action_name(10**6), "`action` must be"),
        (lambda: finished().moves(), "over"),
        (lambda: finished().game.player("random").choose(finished()), "over"),
        (lambda: Game("ur").player("exprt"), "expert"),
        (lambda: Game("ur").player(None), "unknown player"),
        (lambda: Game("ur").player("random").choose({}), "needs a State"),
        (lambda: Game("ur").player("human"), "computer"),
        (lambda: Game("ur").player("random").choose(Game("senet").start()), "is for ur"),
    ],
)
def test_bad_input_names_its_cause(mistake, cause):
    with pytest.raises(ValueError, match=cause):
        mistake()


def test_a_seen_state_has_only_the_movers_hand_and_can_be_played_on():
    state = Game("tock", players=2).start(1)
    seen = state.seen(seed=9)
    assert seen.position["hands"] == [state.position["hands"][0], 6]
    seen.play(seen.moves()[0])
    assert len(seen.position["hands"][1]) == 6


def test_a_name_with_changes_reads_back():
    game = Game(Game("ur", pawns=2), pawns=3)
    assert game.name == "ur:finkel pawns=3"
    assert Game(game.name) == game
    spaced = Game("parchis", game="My long race", **{"squares.Safe square.mark": "star"})
    assert Game(spaced.name).name == spaced.name == "parchis:spanish game=My long race squares.Safe square.mark=star"


def test_a_pickle_of_0_3_opens():
    game, state, move, player = pickle.loads((ROOT / "tests/fixtures/0.3/tock.pickle").read_bytes())
    assert game == Game("tock", players=2)
    assert state.key.endswith("hands=-/3,jack")
    assert move.notation == "3:62-1"
    assert player.choose(state) in state.moves()
