"""Prints tests/games/models.epd: positions from random games of the models, with their perft counts."""
from random import Random

import backgammon
from flat import Abalone, BlokusDuo, CantStop, Onitama, Quarto
from stacking import Hive, Lasca, Santorini, Tak

DEALS = ("ox boar horse elephant crab", "tiger dragon monkey mantis crane", "rabbit frog goose rooster eel",
         "cobra tiger eel dragon ox")


def add_leaves(model, state, leaves, ply=0):
    for after in model.moves(state):
        leaves[ply] += 1
        if ply + 1 < len(leaves):
            add_leaves(model, after, leaves, ply + 1)


def state_after(model, plies, random):
    """A game that ends too soon is played again."""
    state, played = model.start, 0
    while played < plies or not model.text(state):
        if hasattr(model, "play_at_random"):
            state = model.play_at_random(state, random)
        else:
            state = random.choice(list(model.moves(state)))
        played += 1
        if not any(True for _ in model.moves(state)):
            state, played = model.start, 0
    return state


def show(name, position, leaves):
    print(name, position, *(f";D{depth} {count}" for depth, count in enumerate(leaves, 1)))


def main():
    random = Random(1)
    for model in (Tak(), Lasca(), Santorini(), Hive(), Abalone(), *map(Onitama, DEALS), BlokusDuo(), Quarto(),
                  CantStop()):
        for plies in model.plies:
            state = state_after(model, plies, random)
            leaves = [0] * model.depth
            add_leaves(model, state, leaves)
            show(model.name, model.text(state), leaves)
    for position, leaves in backgammon.counts(random, 150):
        show("backgammon", position, leaves)


if __name__ == "__main__":
    main()
