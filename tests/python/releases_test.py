"""Programs that were written against release 1.1, with today's header, library and package."""
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import common

ROOT = Path(__file__).resolve().parents[2]
FROZEN = ROOT / "tests/promises/1.1"
TODAY = ROOT / "api"
LIBRARY = Path(os.environ["GAMEPLAY_LIBRARY"])


def output_of(source, include):
    """Builds a C program against the header in that folder, and runs it with today's library."""
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder) / "program"
        build = ["cc", "-std=c11", "-Werror", "-I", include, "-x", "c", "-", "-x", "none", LIBRARY, "-o", program]
        subprocess.run(build, input=source, text=True, check=True, capture_output=True)
        environment = {"LD_LIBRARY_PATH": str(LIBRARY.parent), "XDG_CACHE_HOME": common.CACHE.name}
        return subprocess.run([program], env=environment, text=True, check=True, capture_output=True).stdout


def surveyor_of(header):
    """A program that declares and links each of the header's functions, and prints its constants and layouts."""
    text = re.sub(r"/\*.*?\*/", "", header.read_text(), flags=re.S)
    functions = re.findall(r"^((?!typedef)\w[\w *]*?\b(gp_\w+)\([^;]*\);)", text, flags=re.M)
    facts = re.findall(r"\b(GP_\w+) = ", text)
    for members, record in re.findall(r"typedef struct \{(.*?)\} (\w+);", text, flags=re.S):
        for member in re.findall(r"(\w+)[,;]", members):
            facts += [f"offsetof({record}, {member})", f"sizeof (({record} *)0)->{member}"]
    return "\n".join([
        "#include <stdio.h>",
        "#include <gameplay.h>",
        *(f"{declaration} void (*used_{name})(void) = (void (*)(void)){name};" for declaration, name in functions),
        "int main(void) {",
        *(f'printf("{fact} %ld\\n", (long)({fact}));' for fact in facts),
        "}",
    ])


class Release(unittest.TestCase):
    def setUp(self):
        self.surveyor = surveyor_of(FROZEN / "gameplay.h")

    def test_the_header_keeps_every_function_constant_and_member(self):
        promised = output_of(self.surveyor, FROZEN)
        self.assertIn("GP_MOVER -1\n", promised)
        self.assertIn("offsetof(gp_cell, y) 12\n", promised)
        self.assertIn("used_gp_batch_find_action", self.surveyor)
        self.assertEqual(output_of(self.surveyor, TODAY), promised)

    def test_a_broken_header_would_be_noticed(self):
        with tempfile.TemporaryDirectory() as folder:
            header = Path(shutil.copy(FROZEN / "gameplay.h", folder))
            text = header.read_text()
            header.write_text(text.replace("int x, y, z;", "int y, x, z;"))
            self.assertNotEqual(output_of(self.surveyor, folder), output_of(self.surveyor, FROZEN))
            header.write_text(text.replace("gp_bundled_game(int index)", "gp_bundled_game(long index)"))
            self.assertRaises(subprocess.CalledProcessError, output_of, self.surveyor, folder)

    def test_c_programs_run_whether_or_not_they_are_built_again(self):
        for include in FROZEN, TODAY:
            self.assertIn("depth 4: 197281", output_of((FROZEN / "perft.c").read_text(), include))
            self.assertIn("leaves 2176", output_of((FROZEN / "picks.c").read_text(), include))

    def test_the_python_program_runs(self):
        said = subprocess.run([sys.executable, FROZEN / "player.py"], text=True, check=True, capture_output=True)
        self.assertEqual(said.stdout.splitlines(), [
            "['red', 'yellow'] 8 (2, 6, 8)",
            "{'red': 1.0, 'yellow': -1.0}",
            "(3, 2) [1, 1, 1]",
        ])
