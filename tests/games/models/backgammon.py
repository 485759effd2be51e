"""Backgammon positions, with the number of legal moves that GNU Backgammon lists in each."""
import re
import shutil
import subprocess

from boards import rows

BOTTOM = (12, 11, 10, 9, 8, 7, 0, 6, 5, 4, 3, 2, 1)
TOP = (13, 14, 15, 16, 17, 18, 25, 19, 20, 21, 22, 23, 24)


def random_points(random):
    """White's checkers count up, and Black's down. Their bars are 25 and 0."""
    points = [0] * 26
    furthest = random.choice([6, 6, 8, 24, 24, 25])
    for _ in range(random.randint(2, 15) if furthest <= 8 else 15):
        points[random.randint(1, furthest)] += 1
    free = random.sample([point for point in range(25) if not points[point]], 8)
    for _ in range(15):
        points[random.choice(free)] -= 1
    return points


def text(points, dice):
    board = {(x, y): ("X" if points[n] > 0 else "O") * abs(points[n])
             for y, row in enumerate((BOTTOM, TOP)) for x, n in enumerate(row) if points[n]}
    return f"{rows(board, {(x, y) for x in range(13) for y in (0, 1)})} white true {dice[0]},{dice[1]}"


def commands(points, dice):
    simple = " ".join(map(str, [points[25], *points[1:25], -points[0]]))
    return f"set turn 1\nset board simple {simple}\nset dice {dice[0]} {dice[1]}\nhint 10000\nshow rng\n"


def counts(random, how_many):
    cases = [(random_points(random), sorted(random.choices(range(1, 7), k=2))) for _ in range(how_many)]
    script = ("set player 0 human\nset player 1 human\nset automatic roll off\nset display off\n"
              "set evaluation chequerplay evaluation plies 0\nnew game\n")
    script += "".join(commands(*case) for case in cases)
    program = shutil.which("gnubg") or "/usr/games/gnubg"
    said = subprocess.run([program, "-t", "-q", "-r"], input=script, capture_output=True, text=True, check=True)
    answers = said.stdout.split("generator.")[:-1]
    assert len(answers) == how_many, said.stdout[-2000:]
    for case, answer in zip(cases, answers):
        # With no move, the rule file has a pass.
        yield text(*case), [len(re.findall(r"^ *\d+\. Cube", answer, re.MULTILINE)) or 1]
