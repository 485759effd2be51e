"""What the models share. A board is a dict from (x, y), counted from 0, to a stack's symbols."""
import re

ORTHOGONAL = [(0, 1), (1, 0), (0, -1), (-1, 0)]
DIAGONAL = [(1, 1), (1, -1), (-1, -1), (-1, 1)]
HEXAGONAL = [(0, 1), (1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1)]


def square(size):
    return {(x, y) for x in range(size) for y in range(size)}


def plus(cell, way, times=1):
    return (cell[0] + times * way[0], cell[1] + times * way[1])


def changed(board, changes):
    return {cell: stack for cell, stack in {**board, **changes}.items() if stack}


def reached(start, cells, neighbours):
    found, waiting = set(start), list(start)
    while waiting:
        for cell in neighbours(waiting.pop()):
            if cell in cells and cell not in found:
                found.add(cell)
                waiting.append(cell)
    return found


def rows(board, cells, has_stacks=True):
    def show(stack):
        return f"({stack})" if has_stacks and len(stack) > 1 else stack

    lines = [
        "".join(show(board.get(cell, ".")) for cell in sorted(cells) if cell[1] == y)
        for y in sorted({y for _, y in cells}, reverse=True)
    ]
    return re.sub(r"\.+", lambda run: str(len(run[0])), "/".join(lines))


def table(values):
    return "/".join(",".join(str(value).lower() for value in row) for row in values)
