#!/usr/bin/env python3
"""A bot for any raceboard game: it finishes a pawn when it can, and otherwise takes the last move offered."""
import json
import sys

for line in sys.stdin:
    request = json.loads(line)
    seat = request["position"]["turn"]

    def finished(move):
        return sum(place in ("home", "off") for place in move["position"]["pawns"][seat])

    moves = [move for move in request["moves"] if move["move"] != "pass"]
    print(json.dumps({"move": max(reversed(moves), key=finished)["move"]}), flush=True)
