import _thread
import os
import random
import signal
import threading

import pytest

import raceboard
from raceboard import Game

pytestmark = pytest.mark.filterwarnings("ignore:Learned")


@pytest.mark.parametrize("rules", ["senet:ankh", "oops:hands"])
def test_a_match_is_that_of_the_command_line(rules, program):
    result = raceboard.match(rules, ["casual", "search:depth=1"], games=12, seed=7, pawns=3)
    assert result == program(
        "match", rules, "casual", "search:depth=1", "--set=pawns=3", "--games=12", "--seed=7", "--json"
    )
    assert result.games == result["games"] == 12


def test_the_other_jobs_are_those_of_the_command_line(program, tmp_path):
    game, rules = Game("ur", pawns=2), ["ur", "--set=pawns=2", "--json"]
    assert raceboard.solve(game, again=True) == program("solve", *rules)
    assert raceboard.study(game, games=30) == program("study", *rules, "--games=30")
    untimed = {"seconds_per_move": None}
    assert (
        raceboard.grade(game, "casual", games=20) | untimed
        == program("grade", *rules, "casual", "--games=20") | untimed
    )
    assert raceboard.league(["random", "casual"], on=game, games=20) == program(
        "league", "random", "casual", "--on", *rules, "--games=20"
    )
    assert raceboard.solve("ur", endgame=2) == program("solve", "ur", "--endgame=2", "--json")
    sample = raceboard.solve("ur", pawns=1, keep="sample")
    assert "decisions" in sample
    assert sample == program("solve", "ur", "--set=pawns=1", "--keep=sample", "--json")
    file = tmp_path / "Mine.weights"
    trained = raceboard.train(game, positions=20_000, output=file)
    assert trained == program("train", *rules, "--positions=20000", "--output", file)
    assert raceboard.match(game, [f"search:depth=1,weights={file}", "random"], games=200).players[0].low > 0.5


def test_a_function_plays_as_the_player_that_it_asks():
    game = Game("ur")
    search = game.player("search:depth=2")
    results = [
        raceboard.match(game, [player, "random"], games=10) for player in ["search:depth=2", search, search.choose]
    ]
    assert len({(result.moves_per_game, result.players[0].wins) for result in results}) == 1
    assert results[2].players[0].player == "choose"


def test_a_function_sees_only_its_own_hand_and_runs_on_this_thread():
    def nosy(state):
        assert threading.current_thread() is threading.main_thread()
        assert [isinstance(hand, list) for hand in state.position["hands"]] == [seat == state.turn for seat in range(2)]
        move = random.Random(1).choice(state.moves())
        state.play(move)
        return str(move)

    assert raceboard.match(Game("oops:hands", players=2), [nosy, "random"], games=4, threads=2).games == 4


def test_what_a_function_raises_ends_the_job():
    with pytest.raises(ZeroDivisionError):
        raceboard.league([lambda state: 1 / 0, "random"], on="ur")
    with pytest.raises(ValueError, match="not a legal move"):
        raceboard.study("ur", player=lambda state: "1-99")


@pytest.mark.parametrize("from_disk", [False, True])
def test_a_league_that_is_stopped_goes_on_to_the_same_end(from_disk):
    calls = 0

    def last(state):
        nonlocal calls
        calls += 1
        if calls == 2000:
            raise KeyboardInterrupt
        return state.moves()[-1]

    def play(**more):
        players = {"mine": last, "random": "random", "racer": "search:depth=1"}
        return raceboard.league(players, on=["ur:blitz", "ur"], games=20, **more)

    with pytest.raises(raceboard.Interrupted) as stop:
        play()
    so_far = stop.value.result
    assert so_far.interrupted
    assert 0 < so_far.games < 120
    assert play(resume=from_disk or so_far) == play()


@pytest.fixture
def heeding_ctrl_c():
    # A shell's background job starts with Ctrl-C ignored, and Python then sets no handler.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.usefixtures("heeding_ctrl_c")
@pytest.mark.parametrize(
    "endless",
    [
        lambda: raceboard.match("ur", ["expert"], games=10**9),
        lambda: raceboard.train("ur", positions=10**12, output=os.environ["RACEBOARD_HOME"] + "/endless.weights"),
        lambda: Game("senet").player("search:depth=60").choose(Game("senet").start(seed=1)),
    ],
)
def test_ctrl_c_stops_a_job(endless):
    threading.Timer(0.3, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        endless()


def test_weights_that_were_learned_in_a_hurry_are_a_warning():
    with pytest.warns(UserWarning, match="in a hurry"):
        Game("ur:blitz", pawns=1).player("casual")


def test_a_bar_shows_when_it_is_asked_for(capsys):
    def patient(state):
        if "%" in capsys.readouterr().err:
            raise KeyboardInterrupt
        return state.moves()[0]

    with pytest.raises(raceboard.Interrupted):
        raceboard.match("ur", [patient], games=20_000, progress=True)


def test_shards_add_up_and_make_a_page():
    def play(shard=None):
        return raceboard.league(["random", "search:depth=1"], on=["ur", "ludo"], games=14, shard=shard)

    whole = raceboard.merge(play(f"{number}/3") for number in (3, 1, 2))
    assert whole == play()
    assert "ludo:classic" in raceboard.league_page(whole)


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: raceboard.match("ur", []), "players"),
        (lambda: raceboard.match("ur", [3]), "a name or a function"),
        (lambda: raceboard.match("ur", "random", games=0), "`games` must be"),
        (lambda: raceboard.match("ur", "random", threads=10**6), "`threads` must be"),
        (lambda: raceboard.match("ur", "random", shard="3/2"), "a shard is"),
        (lambda: raceboard.match("ur", "random", seed=1234, resume=True), "has been stopped"),
        (lambda: raceboard.match("ur", lambda state: None, resume=True), "named, in a dict"),
        (lambda: raceboard.match("ur", "random", shard=(1, 2)), "a shard is"),
        (lambda: raceboard.match("ur", "random", move_time=-1), "`move_time`"),
        (lambda: raceboard.grade("ur", "random", positions=100), "`positions` must be a path"),
        (lambda: raceboard.league(["random"]), "two players"),
        (lambda: raceboard.league(["random", "casual"], on=[]), "no rule set"),
        (lambda: raceboard.merge([{}]), "not the JSON of a match"),
        (lambda: raceboard.solve("oops"), "cannot be solved"),
        (lambda: raceboard.grade("ur", "casual"), "no table"),
        (lambda: raceboard.train("ur", positions=1, time=1), "not both"),
    ],
)
def test_bad_input_names_its_cause(mistake, cause):
    with pytest.raises(ValueError, match=cause):
        mistake()
