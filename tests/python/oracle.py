"""Sliding tiles in plain Python, sharing nothing with the engine."""

from collections import deque

GOAL = (1, 2, 3, 4, 5, 6, 7, 8, 0)
HARDEST = (8, 6, 7, 2, 5, 4, 3, 0, 1)


def slides(tiles, columns=3):
    blank = tiles.index(0)
    for cell in (blank - columns, blank - 1, blank + 1, blank + columns):
        if 0 <= cell < len(tiles) and (
            cell // columns == blank // columns or cell % columns == blank % columns
        ):
            after = list(tiles)
            after[blank], after[cell] = after[cell], 0
            yield tuple(after)


def distances(start):
    found, queue = {start: 0}, deque([start])
    while queue:
        tiles = queue.popleft()
        for after in slides(tiles):
            if after not in found:
                found[after] = found[tiles] + 1
                queue.append(after)
    return found


def manhattan(tiles):
    return sum(
        abs(cell // 3 - (tile - 1) // 3) + abs(cell % 3 - (tile - 1) % 3)
        for cell, tile in enumerate(tiles)
        if tile
    )


def tiles_of(board):
    return tuple(map(int, board.replace("/", " ").split()))
