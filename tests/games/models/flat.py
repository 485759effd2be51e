"""Plain models of the games with one piece to a cell, or with no board."""
from itertools import combinations_with_replacement

from boards import DIAGONAL, HEXAGONAL, ORTHOGONAL, changed, plus, rows, square, table


class Abalone:
    name, depth, plies = "abalone", 3, (0, 60, 250)
    cells = {(x, y) for x, y in square(9) if 4 <= x + y <= 12}
    start = ({**{(x, y): "X" for x, y in cells if y < 2 or (y == 2 and 4 <= x <= 6)},
              **{(x, y): "O" for x, y in cells if y > 6 or (y == 6 and 2 <= x <= 4)}}, 0)

    def text(self, state):
        return f"{rows(state[0], self.cells)} {('black', 'white')[state[1]]}"

    def moves(self, state):
        board, me = state
        own, other = "XO"[me], "OX"[me]
        if list(board.values()).count(own) <= 8:
            return
        groups = {tuple(plus(cell, axis, i) for i in range(count))
                  for cell in board for axis in HEXAGONAL[:3] for count in (1, 2, 3)}
        for group in sorted(g for g in groups if all(board.get(cell) == own for cell in g)):
            for way in HEXAGONAL:
                ahead = [plus(cell, way) for cell in group if plus(cell, way) not in group]
                pushed = []
                while len(ahead) == 1 and board.get(ahead[0]) == other:
                    pushed.append(ahead[0])
                    ahead = [plus(ahead[0], way)]
                if len(pushed) >= len(group) or any(cell in board for cell in ahead):
                    continue
                if pushed or all(cell in self.cells for cell in ahead):
                    movers = list(group) + pushed
                    landed = {plus(c, way): board[c] for c in movers if plus(c, way) in self.cells}
                    yield changed(board, {**dict.fromkeys(movers, ""), **landed}), 1 - me


class Onitama:
    name, depth, plies = "onitama", 4, (0, 8)
    cards = {
        "tiger": [(0, 2), (0, -1)], "dragon": [(-2, 1), (2, 1), (-1, -1), (1, -1)],
        "crab": [(0, 1), (-2, 0), (2, 0)], "elephant": [(-1, 1), (1, 1), (-1, 0), (1, 0)],
        "monkey": DIAGONAL, "mantis": [(-1, 1), (1, 1), (0, -1)],
        "crane": [(0, 1), (-1, -1), (1, -1)], "boar": [(0, 1), (-1, 0), (1, 0)],
        "rabbit": [(1, 1), (2, 0), (-1, -1)], "frog": [(-1, 1), (-2, 0), (1, -1)],
        "goose": [(-1, 1), (-1, 0), (1, 0), (1, -1)], "rooster": [(1, 1), (1, 0), (-1, 0), (-1, -1)],
        "ox": [(0, 1), (1, 0), (0, -1)], "horse": [(0, 1), (-1, 0), (0, -1)],
        "eel": [(-1, 1), (1, 0), (-1, -1)], "cobra": [(1, 1), (-1, 0), (1, -1)],
    }

    def __init__(self, deal):
        board = {(x, y): "SSMSS"[x] if y == 0 else "ssmss"[x] for x in range(5) for y in (0, 4)}
        self.start = (board, 0, deal.split())

    def text(self, state):
        board, me, deal = state
        return f"{rows(board, square(5))} {('blue', 'red')[me]} {table([deal[:2], deal[2:4]])} {deal[4]}"

    def moves(self, state):
        board, me, deal = state
        if {"M", "m"} - set(board.values()) or board.get((2, 4)) == "M" or board.get((2, 0)) == "m":
            return []
        own = {cell for cell in board if board[cell].islower() == me}
        found, passes = [], []
        for slot in (2 * me, 2 * me + 1):
            dealt = deal[:slot] + [deal[4]] + deal[slot + 1:4] + [deal[slot]]
            passes.append((board, 1 - me, dealt))
            for cell in sorted(own):
                for to in (plus(cell, way, 1 - 2 * me) for way in self.cards[deal[slot]]):
                    if 0 <= min(to) and max(to) < 5 and to not in own:
                        found.append((changed(board, {cell: "", to: board[cell]}), 1 - me, dealt))
        return found or passes


def polyominoes():
    """Grown a square at a time. Each is the set of its turns and flips."""
    def images(cells):
        found = set()
        for turn in range(8):
            cells = [(y, x) if turn == 4 else (-y, x) for x, y in cells]
            low = min(cells)
            found.add(frozenset(plus(cell, low, -1) for cell in cells))
        return frozenset(found)

    sizes = [{images([(0, 0)])}]
    while len(sizes) < 5:
        sizes.append({images([*form, plus(cell, way)]) for tile in sizes[-1] for form in tile
                      for cell in form for way in ORTHOGONAL if plus(cell, way) not in form})
    return [tile for size in sizes for tile in size]


class BlokusDuo:
    name, depth, plies = "blokus-duo", 2, (0, 16, 22, 26)
    names = ("00", "00 10", "00 10 20", "00 10 01", "00 10 20 30", "00 10 20 01", "00 10 01 11",
             "00 10 20 11", "00 10 11 21", "10 01 11 12 22", "00 10 20 30 40", "00 10 20 30 01",
             "00 10 11 21 31", "00 10 20 01 11", "00 10 20 11 12", "00 10 20 01 21", "00 10 20 01 02",
             "00 10 11 21 22", "10 01 11 21 12", "00 10 20 30 11", "00 10 11 12 22")
    cells = square(14)
    start = ({}, 0, ((True,) * 21,) * 2, (False, False))

    def __init__(self):
        def is_named(tile, name):
            cells = [(int(x), int(y)) for x, y in name.split()]
            return frozenset(plus(cell, min(cells), -1) for cell in cells) in tile

        tiles = polyominoes()
        self.tiles = [next(tile for tile in tiles if is_named(tile, name)) for name in self.names]
        assert len(set(self.tiles)) == len(tiles)

    def text(self, state):
        board, me, left, passed = state
        return f"{rows(board, self.cells)} {('purple', 'orange')[me]} {table(left)} 0,0 {table([passed])}"

    def moves(self, state):
        board, me, left, passed = state
        if all(passed):
            return []
        own = [cell for cell in board if board[cell] == "XO"[me]]
        room = self.cells - set(board) - {plus(cell, way) for cell in own for way in ORTHOGONAL}
        corners = room & ({plus(cell, way) for cell in own for way in DIAGONAL} or {((4, 9), (9, 4))[me]})
        found = []
        for index in (i for i in range(21) if left[me][i]):
            layings = {frozenset(plus(plus(cell, pivot, -1), corner) for cell in form)
                       for form in self.tiles[index] for pivot in form for corner in corners}
            rest = tuple(row[:index] + (False,) + row[index + 1:] if p == me else row for p, row in enumerate(left))
            found += [({**board, **dict.fromkeys(cells, "XO"[me])}, 1 - me, rest, passed)
                      for cells in sorted(sorted(laying) for laying in layings if laying <= room)]
        return found or [(board, 1 - me, left, tuple(passed[p] or p == me for p in (0, 1)))]


class Quarto:
    name, depth, plies = "quarto", 5, (0, 14, 17, 21)
    lines = ([[(x, y) for x in range(4)] for y in range(4)] + [[(x, y) for y in range(4)] for x in range(4)]
             + [[(i, i) for i in range(4)], [(i, 3 - i) for i in range(4)]])
    pieces = [a + b + c + d for a in "TS" for b in "DL" for c in "RQ" for d in "HF"]
    start = ({}, 0, "none")

    def text(self, state):
        return f"{rows(state[0], square(4), False)} {('first', 'second')[state[1]]} {state[2].lower()}"

    def moves(self, state):
        board, me, given = state
        full = [line for line in self.lines if all(cell in board for cell in line)]
        if any(set.intersection(*(set(board[cell]) for cell in line)) for line in full):
            return []
        if given == "none":
            return [(board, 1 - me, piece) for piece in self.pieces if piece not in board.values()]
        return [({**board, cell: given}, me, "none") for cell in sorted(square(4) - set(board))]


class CantStop:
    """A throw leads to one state for each way that the dice can fall."""
    name, depth, plies = "cant-stop", 2, (0, 7, 40, 90, 150, 200, 260)
    tops = (3, 5, 7, 9, 11, 13, 11, 9, 7, 5, 3)
    start = (0, ((0,) * 11,) * 2, (0,) * 11, ())

    def text(self, state):
        me, kept, runners, choices = state
        return None if choices else f"{('red', 'blue')[me]} {table(kept)} {table([runners])}"

    def climbed(self, state, runners, total):
        me, kept, _, _ = state
        at = total - 2
        if self.tops[at] in (kept[0][at], kept[1][at], runners[at]) or not (runners[at] or runners.count(0) > 8):
            return runners
        return runners[:at] + ((runners[at] or kept[me][at]) + 1,) + runners[at + 1:]

    def moves(self, state):
        me, kept, runners, choices = state
        if choices:
            return [(me, kept, after, ()) for after in choices]
        if any(sum(a == b for a, b in zip(row, self.tops)) >= 3 for row in kept):
            return []
        found = []
        for a, b, c, d in combinations_with_replacement(range(1, 7), 4):
            pairs = [(a + b, c + d), (a + c, b + d), (a + d, b + c)]
            ends = {self.climbed(state, self.climbed(state, runners, one), other)
                    for one, other in pairs + [pair[::-1] for pair in pairs]} - {runners}
            found.append((me, kept, runners, sorted(ends)) if ends else (1 - me, kept, (0,) * 11, ()))
        if any(runners):
            own = tuple(map(max, kept[me], runners))
            found.append((1 - me, (kept[0], own) if me else (own, kept[1]), (0,) * 11, ()))
        return found

    def play_at_random(self, state, random):
        """Even choices would hardly ever stop."""
        moves = self.moves(state)
        return moves[-1] if not state[3] and random.random() < 0.5 else random.choice(moves)
