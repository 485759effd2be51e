"""hidden.py GAMEPLAY: checks the games with secrets, at many settings, against models of them.

A model is a function of the params that builds the whole tree. For uniform play it gives the first
player's mean payoff, which tests the rules, and what best replies gain, which tests who sees what.
"""
import itertools
import json
import subprocess
import sys
from collections import defaultdict, namedtuple

Roll = namedtuple("Roll", "children")  # all equally likely
Choice = namedtuple("Choice", "player knows children")
End = namedtuple("End", "payoffs")


def sign(number):
    return (number > 0) - (number < 0)


def pays_first(amount):
    return End((amount, -amount))


def at_once(knows, firsts, seconds, after):
    return Choice(0, knows[0], [Choice(1, knows[1], [after(a, b) for b in seconds]) for a in firsts])


def kuhn_poker(players, cards):
    def turn(deal, said):
        if "b" not in said and len(said) < players or "b" in said and len(said) < said.index("b") + players:
            seat = len(said) % players
            return Choice(seat, (deal[seat], said), [turn(deal, said + word) for word in "pb"])
        bettors = {i % players for i, word in enumerate(said) if word == "b"}
        best = max(bettors or range(players), key=lambda seat: deal[seat])
        return End([(players + len(bettors)) * (seat == best) - 1 - (seat in bettors) for seat in range(players)])

    return Roll([turn(deal, "") for deal in itertools.permutations(range(cards), players)])


def leduc_poker(ranks, suits, raises, bet1, bet2):
    def turn(deal, earlier, said, stakes):
        seat = len(said) % 2
        if said.endswith("f"):
            return pays_first(stakes[1] if seat == 0 else -stakes[0])
        if len(said) > 1 and said.endswith("c"):
            if not earlier:
                return turn(deal, said, "", stakes)
            first, second = (ranks if card == deal[2] else card for card in deal[:2])
            return pays_first(stakes[0] * sign(first - second))
        high = max(stakes)
        children = [turn(deal, earlier, said + "c", (high, high))]
        if stakes[seat] < high:
            children.append(turn(deal, earlier, said + "f", stakes))
        if said.count("r") < raises:
            more = high + (bet2 if earlier else bet1)
            children.append(turn(deal, earlier, said + "r", (high, more) if seat else (more, high)))
        return Choice(seat, (deal[seat], earlier and deal[2], earlier, said), children)

    return Roll([turn(deal, "", "", (1, 1)) for deal in itertools.permutations(list(range(ranks)) * suits, 3)])


def liars_dice(sides, dice1, dice2, wild):
    bids = list(itertools.product(range(1, dice1 + dice2 + 1), range(sides)))

    def turn(dice, said):
        seat = len(said) % 2
        children = [turn(dice, said + (bid,)) for bid in bids if not said or bid > said[-1]]
        if said:
            quantity, face = said[-1]
            is_true = sum(die == face or wild and die == sides - 1 for die in dice) >= quantity
            children.append(pays_first(1 if is_true == (seat == 1) else -1))
        return Choice(seat, (dice[dice1:] if seat else dice[:dice1], said), children)

    return Roll([turn(dice, ()) for dice in itertools.product(range(sides), repeat=dice1 + dice2)])


def goofspiel(cards, hidden, shuffled, top):
    def turn(prizes, bids):
        results = [sign(a + top * (a == cards) - b) for a, b in bids]
        if len(bids) == cards:
            return pays_first(sign(sum(prize * result for prize, result in zip(prizes, results))))
        used = [tuple(bid[seat] for bid in bids) for seat in (0, 1)]
        knows = [(prizes[:len(bids) + 1], own, tuple(results) if hidden else bids) for own in used]
        hands = [[card for card in range(1, cards + 1) if card not in own] for own in used]
        return at_once(knows, *hands, lambda a, b: turn(prizes, bids + ((a, b),)))

    falling = tuple(range(cards, 0, -1))
    return Roll([turn(prizes, ()) for prizes in (itertools.permutations(falling) if shuffled else [falling])])


def oshi_zumo(coins1, coins2, size, start, min_bid, rounds):
    def turn(coins, cell, bids):
        if abs(cell) > size or not any(coins) or len(bids) == rounds:
            return pays_first(sign(cell))
        return at_once((bids, bids), *[range(min(min_bid, own), own + 1) for own in coins],
                       lambda a, b: turn((coins[0] - a, coins[1] - b), cell + sign(a - b), bids + ((a, b),)))

    return turn((coins1, coins2), start, ())


def blotto(coins1, coins2, fields):
    spreads = [[spread for spread in itertools.product(range(coins + 1), repeat=fields) if sum(spread) == coins]
               for coins in (coins1, coins2)]
    return at_once((0, 0), *spreads, lambda a, b: pays_first(sign(sum(sign(x - y) for x, y in zip(a, b)))))


def rock_paper_scissors(rock, paper, scissors):
    return at_once((0, 0), range(3), range(3),
                   lambda a, b: pays_first([0, (rock, paper, scissors)[a], -1][(a - b) % 3]))


def in_the_dark(width, height, abrupt, has_won):
    cells = list(itertools.product(range(width), range(height)))

    def turn(seat, tries):
        marks = [{cell for cell, worked in own if worked} for own in tries]
        if has_won(1 - seat, marks[1 - seat]):
            return pays_first(1 if seat else -1)
        if len(marks[0] | marks[1]) == len(cells):
            return pays_first(0)
        children = []
        for cell in sorted(set(cells) - {cell for cell, _ in tries[seat]}):
            works = cell not in marks[1 - seat]
            after = [own + ((cell, works),) * (player == seat) for player, own in enumerate(tries)]
            children.append(turn(1 - seat if works or abrupt else seat, after))
        return Choice(seat, tries[seat], children)

    return turn(0, [(), ()])


def phantom_tic_tac_toe(width, height, line, abrupt):
    def has_won(_, marks):
        return any(all((x + i * dx, y + i * dy) in marks for i in range(line))
                   for x, y in marks for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1)))

    return in_the_dark(width, height, abrupt, has_won)


def dark_hex(width, height, abrupt):
    def has_won(seat, marks):
        axis, last = (0, width - 1) if seat else (1, height - 1)
        joined = {cell for cell in marks if cell[axis] == 0}
        for _ in marks:
            joined |= marks & {(x + dx, y + dy) for x, y in joined
                               for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1))}
        return any(cell[axis] == last for cell in joined)

    return in_the_dark(width, height, abrupt, has_won)


def battleship(width, height, ship, shots, repeat):
    cells = set(itertools.product(range(width), range(height)))
    lines = {frozenset((x + i * dx, y + i * (1 - dx)) for i in range(ship)) for x, y in cells for dx in (0, 1)}
    hulls = [hull for hull in lines if hull <= cells]

    def turn(ships, fired):
        seat = len(fired) % 2
        if ships[seat] <= set(fired[1 - seat::2]):
            return pays_first(1 if seat else -1)
        if len(fired) == 2 * shots:
            return pays_first(0)
        own = fired[seat::2]
        return Choice(seat, (ships[seat], fired, tuple(cell in ships[1 - seat] for cell in own)),
                      [turn(ships, fired + (cell,)) for cell in sorted(cells) if repeat or cell not in own])

    return at_once((0, 0), hulls, hulls, lambda a, b: turn((a, b), ()))


def uniform_payoff(node, seat):
    if isinstance(node, End):
        return node.payoffs[seat]
    return sum(uniform_payoff(child, seat) for child in node.children) / len(node.children)


def best_reply(weighted_nodes, seat):
    """What the seat can get from these histories, which are all that follow its own moves so far."""
    total = 0
    states = defaultdict(list)
    while weighted_nodes:
        node, weight = weighted_nodes.pop()
        if isinstance(node, End):
            total += weight * node.payoffs[seat]
        elif isinstance(node, Choice) and node.player == seat:
            states[node.knows].append((node, weight))
        else:
            weighted_nodes += [(child, weight / len(node.children)) for child in node.children]
    for state in states.values():
        total += max(best_reply([(node.children[move], weight) for node, weight in state], seat)
                     for move in range(len(state[0][0].children)))
    return total


SETTINGS = {
    kuhn_poker: [(2, 2), (2, 6), (2, 13), (3, 3), (3, 5), (4, 5), (5, 5)],
    leduc_poker: [(2, 2, 2, 2, 4), (4, 1, 1, 1, 3), (2, 3, 3, 3, 1), (3, 2, 0, 2, 4), (4, 2, 2, 1, 2)],
    liars_dice: [(3, 1, 1, False), (5, 1, 1, False), (3, 2, 1, True), (3, 1, 2, False), (2, 2, 2, True)],
    goofspiel: [(1, False, False, 1), (3, True, True, 1), (3, False, True, 2), (4, True, False, 1),
                (4, False, False, -1), (4, True, True, 0), (5, False, False, 1)],
    oshi_zumo: [(5, 4, 1, 0, 1, 1000), (4, 5, 2, 1, 1, 2), (3, 3, 1, -1, 0, 4), (7, 8, 1, 0, 3, 1000),
                (0, 3, 2, 2, 1, 1000), (4, 3, 0, 0, 1, 4), (0, 0, 1, 1, 1, 1000)],
    blotto: [(4, 6, 2), (5, 4, 4), (3, 0, 3), (2, 1, 1), (4, 3, 5)],
    rock_paper_scissors: [(1, 3, 1), (2, 3, 5), (0, 1, 4)],
    phantom_tic_tac_toe: [(3, 2, 2, False), (2, 3, 3, True), (5, 1, 2, False), (2, 2, 2, True), (1, 5, 3, True)],
    dark_hex: [(2, 2, False), (3, 2, False), (2, 3, False), (2, 3, True), (1, 3, True), (3, 1, False)],
    battleship: [(2, 2, 1, 2, False), (3, 1, 2, 2, True), (3, 2, 2, 2, False), (2, 3, 3, 3, False),
                 (2, 2, 2, 3, True), (1, 4, 2, 4, False)],
}


def agrees(gameplay, model, values):
    words = [gameplay, "solve", model.__name__.replace("_", "-"), "--agent", "random", "--json"]
    for name, value in zip(model.__code__.co_varnames, values):
        words += ["--set", f"{name}={str(value).lower()}"]
    found = json.loads(subprocess.run(words, stdout=subprocess.PIPE, check=False).stdout)
    tree = model(*values)
    seats = range(values[0] if model is kuhn_poker else 2)
    expected = [uniform_payoff(tree, seat) for seat in seats]
    gains = [best_reply([(tree, 1)], seat) - expected[seat] for seat in seats]
    if "errors" not in found and all(abs(ours - theirs) < 1e-8 for ours, theirs in
                                     zip(expected + gains, found["expected"] + found["gains"])):
        return True
    print(*words[1:], "should give", expected, "and gains of", gains, "but gives", found)
    return False


def main():
    results = [agrees(sys.argv[1], model, values) for model, settings in SETTINGS.items() for values in settings]
    print(f"{sum(results)} passed, {results.count(False)} failed")
    return not all(results)


if __name__ == "__main__":
    sys.exit(main())
