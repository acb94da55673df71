"""The long jobs. Each gives the JSON of the command of the same name, and takes that command's flags by keyword.

Any other keyword changes an option of the rules. A bar shows in a terminal or a notebook, unless `progress` says
otherwise. Ctrl-C raises `Interrupted`. Without `threads` every core works, or one where a player is a function.
"""

from collections.abc import Callable, Iterable, Mapping
from os import PathLike
from typing import Any, Literal, TypeAlias

from raceboard import _native
from raceboard._json import Result
from raceboard._native import Game, Move, Player, State

Rules: TypeAlias = Game | str | PathLike[str]
AnyPlayer: TypeAlias = str | Player | Callable[[State], Move | str]


def _listed(items: Any) -> list[Any]:
    """Several things, or one that was given alone."""
    return list(items) if isinstance(items, Iterable) and not isinstance(items, str) else [items]


def _labelled(players: Any) -> list[tuple[str | None, Any]]:
    if isinstance(players, Mapping):
        return [(str(label), player) for label, player in players.items()]
    return [(None, player) for player in _listed(players)]


def match(
    rules: Rules,
    players: Mapping[str, AnyPlayer] | Iterable[AnyPlayer],
    *,
    games: int | None = None,
    seed: int = 0,
    max_moves: int | None = None,
    move_time: float | str | None = None,
    start_time: float | str | None = None,
    shard: str | None = None,
    resume: Mapping[str, Any] | bool = False,
    threads: int | None = None,
    timing: bool = False,
    progress: bool | None = None,
    **options: Any,
) -> Result:
    """Plays some players against each other, 1000 games by default.

    A player is a name such as `"expert"`, a `Player`, or a function from a state to a move. A dict gives them names
    of your own. `shard="2/5"` plays one part, for `merge`. `resume` is the result of a match that was stopped, or
    `True` for the one that it saved.
    """
    settings: dict[str, object] = {
        "games": games,
        "seed": seed,
        "max_moves": max_moves,
        "shard": shard,
        "resume": resume,
    }
    settings |= {"move_time": move_time, "start_time": start_time}
    settings |= {"league": False, "threads": threads, "timing": timing, "progress": progress}
    return _native.play_match([Game(rules, **options)], _labelled(players), settings)


def league(
    players: Mapping[str, AnyPlayer] | Iterable[AnyPlayer],
    on: Iterable[Rules] | Rules | None = None,
    *,
    games: int | None = None,
    seed: int = 0,
    max_moves: int | None = None,
    move_time: float | str | None = None,
    start_time: float | str | None = None,
    shard: str | None = None,
    resume: Mapping[str, Any] | bool = False,
    threads: int | None = None,
    timing: bool = False,
    progress: bool | None = None,
    **options: Any,
) -> Result:
    """Rates players `on` some rule sets, by default all. Every pair plays `games` on each, 100 by default.

    The other keywords are those of `match`. `league_page` makes a web page of the result.
    """
    rule_sets = [Game(rules, **options) for rules in (_native.rule_sets() if on is None else _listed(on))]
    settings: dict[str, object] = {
        "games": games,
        "seed": seed,
        "max_moves": max_moves,
        "shard": shard,
        "resume": resume,
    }
    settings |= {"move_time": move_time, "start_time": start_time}
    settings |= {"league": True, "threads": threads, "timing": timing, "progress": progress}
    return _native.play_match(rule_sets, _labelled(players), settings)


def study(
    rules: Rules,
    *,
    player: AnyPlayer = "strong",
    games: int | None = None,
    seed: int = 0,
    max_moves: int | None = None,
    threads: int | None = None,
    progress: bool | None = None,
    **options: Any,
) -> Result:
    """Finds out whether a rule set is fair, how long it lasts and how much skill counts."""
    settings = {"seed": seed, "threads": threads, "progress": progress}
    return _native.study(Game(rules, **options), player, games, max_moves, settings)


def grade(
    rules: Rules,
    player: AnyPlayer,
    *,
    games: int = 400,
    positions: str | PathLike[str] | None = None,
    seed: int = 0,
    threads: int | None = None,
    progress: bool | None = None,
    **options: Any,
) -> Result:
    """Measures the winning chance that a player throws away: in a solved game, or in a file of valued `positions`."""
    settings = {"seed": seed, "threads": threads, "progress": progress}
    return _native.grade(Game(rules, **options), player, games, positions, settings)


def train(
    rules: Rules,
    *,
    positions: int | None = None,
    time: float | str | None = None,
    fresh: bool = False,
    hold_out: str | PathLike[str] | None = None,
    output: str | PathLike[str] | None = None,
    seed: int = 0,
    threads: int | None = None,
    progress: bool | None = None,
    **options: Any,
) -> Result:
    """Lets the levels teach themselves a rule set, from so many `positions` or for a `time`: seconds, or `"10m"`.

    With `output` the weights go to that file, for `search:weights=FILE`, and those in use are left alone.
    A solved game is learned from its exact values, but for those of the decisions in the file `hold_out`.
    """
    settings = {"seed": seed, "threads": threads, "progress": progress}
    return _native.train(Game(rules, **options), positions, time, bool(fresh), output, hold_out, settings)


def solve(
    rules: Rules,
    *,
    keep: Literal["table", "sample"] = "table",
    endgame: int | None = None,
    again: bool = False,
    threads: int | None = None,
    progress: bool | None = None,
    **options: Any,
) -> Result:
    """Works out the exact winning chance of every position, and keeps the table for `perfect` and `grade`.

    With `keep="sample"`, it keeps only the value and some valued decisions, for `train` and `grade`.
    With `endgame`, it solves only the positions with so many pawns left. One that is stopped goes on when called again.
    """
    settings = {"seed": 0, "threads": threads, "progress": progress}
    return _native.solve(Game(rules, **options), keep, endgame, bool(again), settings)
