"""A Battleship bot to start from. It reads a request on each line, and prints an answer on one line.

Measure it:  battleship arena starter.py
"""
import json
import random
import sys


def score(row, col, hits):
    """How much to want an untried cell. Change this first."""
    beside_a_hit = (row - 1, col) in hits or (row + 1, col) in hits or (row, col - 1) in hits or (row, col + 1) in hits
    # A ship of two cells or more cannot hide from every other cell.
    on_the_checkerboard = (row + col) % 2 == 0
    return 10 * beside_a_hit + on_the_checkerboard + random.random()


def fire(request):
    # The grid has a string for each row: ~ untried, X hit, - miss, . known water, ? fired at but not told.
    cells = [(row, col, mark) for row, line in enumerate(request["grid"]) for col, mark in enumerate(line)]
    hits = {(row, col) for row, col, mark in cells if mark == "X"}
    scored = sorted((score(row, col, hits), row, col) for row, col, mark in cells if mark == "~")
    return " ".join(f"{chr(65 + col)}{row + 1}" for _, row, col in scored[-request["count"] :])


for line in sys.stdin:
    request = json.loads(line)
    # Standard output is for answers alone. To debug, use print(..., file=sys.stderr).
    print("random" if request["type"] == "place" else fire(request), flush=True)
