"""The man page as a reader sees it, and the completion as bash runs it."""

import pathlib
import subprocess
import sys
import unittest

PROJECT = pathlib.Path(__file__).resolve().parents[2]
POND = PROJECT / ".build/release/pond"


def made(what):
    return subprocess.check_output([sys.executable, "-B", PROJECT / "Scripts/lib/manual", what, POND], text=True)


class Manual(unittest.TestCase):
    def test_the_page_has_every_command_and_setting_and_no_warning(self):
        page = subprocess.run(
            ["groff", "-man", "-ww", "-Tascii", "-P-cbou"], input=made("page"), capture_output=True, text=True)
        self.assertEqual(page.stderr, "")
        settings = subprocess.check_output([POND, "check", "/dev/null"], text=True).splitlines()
        commands = [path.stem.removesuffix("Command").lower() for path in PROJECT.glob("Sources/pond/Commands/*")]
        for words in [line.split()[0] + " =" for line in settings] + [f"pond {name}" for name in commands]:
            self.assertIn(words, page.stdout)
        self.assertRegex(page.stdout, r"--fps N\s+Frames a second")

    def test_completion(self):
        script = made("completion") + '\nCOMP_LINE=$1 COMP_POINT=${#1}; _pond; echo "${COMPREPLY[*]}"'
        for line, expected in {
            "pond ren": "render",
            "pond render --du": "--duration",
            "pond render --scene wa": "water",
            "pond render --scene=pu": "pulse",
            "pond run --set ripples.spe": "ripples.speed=",
            "pond set general.preset=g": "gentle",
            "pond set general.metrics=on pulse.style=": "solid outlined glow bold",
            "pond bench --kernel n": "neon",
            "pond bench scr": "scribble",
            "pond help cal": "calibrate",
            "pond render --at ": "",
            "pond nonsense ": "",
        }.items():
            self.assertEqual(subprocess.check_output(["bash", "-c", script, "-", line], text=True).strip(), expected)
