"""Plain models of the games with stacks. `moves` gives the state after each legal move."""
from boards import DIAGONAL, HEXAGONAL, ORTHOGONAL, changed, plus, reached, rows, square, table


class Tak:
    name, depth, plies = "tak", 2, (12, 30, 45, 60)
    cells = square(5)
    start = ({}, 0, (21, 21), (1, 1))

    def text(self, state):
        board, me, stones, caps = state
        return f"{rows(board, self.cells)} {('white', 'black')[me]} {table([stones])} {table([caps])}"

    def has_road(self, board, tops):
        road = {cell for cell, stack in board.items() if stack[-1] in tops}
        return any(
            cell[axis] == 4
            for axis in (0, 1)
            for cell in reached([c for c in road if c[axis] == 0], road,
                                lambda c: [plus(c, way) for way in ORTHOGONAL]))

    def drops(self, board, cell, way, hand):
        if not hand:
            yield board
            return
        cell = plus(cell, way)
        under = board.get(cell, "")
        if cell not in self.cells or under[-1:] in ("C", "c"):
            return
        if under[-1:] in ("S", "s"):
            if hand not in ("C", "c"):
                return
            under = under[:-1] + {"S": "F", "s": "f"}[under[-1]]
        for count in range(1, len(hand) + 1):
            yield from self.drops(changed(board, {cell: under + hand[:count]}), cell, way, hand[count:])

    def moves(self, state):
        board, me, stones, caps = state
        if (len(board) == 25 or self.has_road(board, "FC") or self.has_road(board, "fc")
                or any(stones[p] + caps[p] == 0 for p in (0, 1))):
            return

        def less(counts, player):
            return tuple(count - (p == player) for p, count in enumerate(counts))

        is_opening = sum(stones) > 40 and len(board) < 2
        for cell in sorted(self.cells - set(board)):
            if is_opening:
                yield changed(board, {cell: "fF"[me]}), 1 - me, less(stones, 1 - me), caps
                continue
            for symbol in ("FS", "fs")[me] if stones[me] else "":
                yield changed(board, {cell: symbol}), 1 - me, less(stones, me), caps
            if caps[me]:
                yield changed(board, {cell: "Cc"[me]}), 1 - me, stones, less(caps, me)
        for cell, stack in board.items():
            if is_opening or stack[-1].islower() != me:
                continue
            for count in range(1, min(5, len(stack)) + 1):
                for way in ORTHOGONAL:
                    for after in self.drops(changed(board, {cell: stack[:-count]}), cell, way, stack[-count:]):
                        yield after, 1 - me, stones, caps


class Lasca:
    name, depth, plies = "lasca", 6, (0, 10, 25, 40, 55)
    cells = {(x, y) for x, y in square(7) if (x + y) % 2 == 0}
    start = ({(x, y): "S" if y < 3 else "s" for x, y in cells if y != 3}, 0)

    def text(self, state):
        return f"{rows(state[0], self.cells)} {('white', 'black')[state[1]]}"

    def ways(self, top):
        return [way for way in DIAGONAL if top in "Oo" or way[1] == (1 if top == "S" else -1)]

    def crowned(self, board, cell):
        top = board[cell][-1]
        if (top, cell[1]) in (("S", 6), ("s", 0)):
            return changed(board, {cell: board[cell][:-1] + ("O" if top == "S" else "o")})
        return board

    def jumps(self, board, cell, last):
        for way in self.ways(board[cell][-1]):
            over, to = plus(cell, way), plus(cell, way, 2)
            if to not in self.cells or to in board or over not in board or over == last:
                continue
            if board[over][-1].islower() == board[cell][-1].islower():
                continue
            after = changed(board, {cell: "", over: board[over][:-1], to: board[over][-1] + board[cell]})
            yield from list(self.jumps(after, to, over)) or [self.crowned(after, to)]

    def moves(self, state):
        board, me = state
        own = [cell for cell in sorted(board) if board[cell][-1].islower() == me]
        boards = [after for cell in own for after in self.jumps(board, cell, None)] or [
            self.crowned(changed(board, {cell: "", to: board[cell]}), to)
            for cell in own
            for to in (plus(cell, way) for way in self.ways(board[cell][-1]))
            if to in self.cells and to not in board]
        return [(after, 1 - me) for after in boards]


class Santorini:
    name, depth, plies = "santorini", 3, (0, 3, 30, 44, 52)
    cells = square(5)
    start = ({}, ((), ()), 0)

    def text(self, state):
        levels, workers, me = state
        board = {cell: "===^"[:level] for cell, level in levels.items()}
        for player in (0, 1):
            board.update({cell: board.get(cell, "") + "XO"[player] for cell in workers[player]})
        return f"{rows(board, self.cells)} {('blue', 'white')[me]}"

    def moves(self, state):
        levels, workers, me = state
        taken = set(workers[0] + workers[1])

        def with_own(own):
            return (own, workers[1]) if me == 0 else (workers[0], own)

        def near(cell, blocked):
            around = (plus(cell, way) for way in ORTHOGONAL + DIAGONAL)
            return [c for c in around if c in self.cells and c not in blocked and levels.get(c) != 4]

        if any(levels.get(cell) == 3 for cell in taken):
            return
        if len(workers[me]) < 2:
            for cell in sorted(self.cells - taken):
                yield levels, with_own(workers[me] + (cell,)), 1 - me if workers[me] else me
            return
        for cell, other in (workers[me], workers[me][::-1]):
            for to in near(cell, taken):
                if levels.get(to, 0) > levels.get(cell, 0) + 1:
                    continue
                if levels.get(to) == 3:
                    yield levels, with_own((to, other)), 1 - me
                    continue
                for site in near(to, taken - {cell}):
                    yield {**levels, site: levels.get(site, 0) + 1}, with_own((to, other)), 1 - me


class Hive:
    """On an endless plane, which the text folds on to the board."""
    name, depth, plies = "hive", 2, (14, 24, 40, 60, 90, 140, 200)
    start = ({}, 0)
    supply = {"Q": 1, "S": 2, "B": 2, "G": 3, "A": 3}

    def hand(self, board, me):
        played = "".join(board.values())
        return {k: count - played.count(k.lower() if me else k) for k, count in self.supply.items()}

    def text(self, state):
        board, me = state
        folded = {((x + 11) % 24, (y + 11) % 24): stack for (x, y), stack in board.items()}
        queens = [next((f"{chr(97 + x)}{y + 1}" for (x, y), stack in folded.items() if q in stack), "-")
                  for q in "Qq"]
        hands = table(self.hand(board, p).values() for p in (0, 1))
        return f"{rows(folded, square(24))} {('white', 'black')[me]} {hands} {','.join(queens)}"

    def around(self, cell):
        return [plus(cell, way) for way in HEXAGONAL]

    def steps(self, rest, cell, may_climb):
        for to in self.around(cell):
            gate = [len(rest.get(c, "")) for c in set(self.around(cell)) & set(self.around(to))]
            level = max(len(rest.get(cell, "")), len(rest.get(to, "")))
            if min(gate) <= level and max(gate + [level]) > 0 and (may_climb or to not in rest):
                yield to

    def goals(self, rest, cell, kind):
        if kind in "QB":
            return set(self.steps(rest, cell, kind == "B"))
        if kind == "A":
            outside = {c for taken in rest for c in self.around(taken)}
            return reached([cell], outside, lambda c: self.steps(rest, c, False)) - {cell}
        if kind == "S":
            paths = [[cell]]
            for _ in range(3):
                paths = [path + [c] for path in paths for c in self.steps(rest, path[-1], False) if c not in path]
            return {path[-1] for path in paths}
        lengths = {way: next(n for n in range(1, 30) if plus(cell, way, n) not in rest) for way in HEXAGONAL}
        return {plus(cell, way, n) for way, n in lengths.items() if n > 1}

    def moves(self, state):
        board, me = state
        if any("q" in stack.lower() and set(self.around(c)) <= set(board) for c, stack in board.items()):
            return []
        hand = self.hand(board, me)
        placed = 11 - sum(hand.values())
        beside = [{c for cell, stack in board.items() if stack[-1].islower() == p for c in self.around(cell)}
                  for p in (me, 1 - me)]
        spots = (beside[0] - beside[1] if placed else beside[1] or {(0, 0)}) - set(board)
        kinds = ["Q"] if placed == 3 and hand["Q"] else [k for k in hand if hand[k] and (placed or k != "Q")]
        boards = [changed(board, {cell: k.lower() if me else k}) for k in kinds for cell in sorted(spots)]
        for cell, stack in board.items():
            rest = changed(board, {cell: stack[:-1]})
            if hand["Q"] or stack[-1].islower() != me or reached([min(rest)], rest, self.around) != set(rest):
                continue
            boards += [changed(rest, {to: rest.get(to, "") + stack[-1]})
                       for to in sorted(self.goals(rest, cell, stack[-1].upper()))]
        return [(after, 1 - me) for after in boards or [board]]
