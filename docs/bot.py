#!/usr/bin/env python3
"""A bot for any raceboard game: it finishes a pawn when it can, and otherwise takes the last move offered."""

import json
import sys


def finished(pawns: list[str]) -> int:
    return sum(place in ("home", "off") for place in pawns)


for line in sys.stdin:
    request = json.loads(line)
    seat = request["position"]["turn"]
    moves = [move for move in reversed(request["moves"]) if move["move"] != "pass"]
    scores = [finished(move["position"]["pawns"][seat]) for move in moves]
    print(json.dumps({"move": moves[scores.index(max(scores))]["move"]}), flush=True)
