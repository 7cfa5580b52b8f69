"""Updates from the page: a good one, bad files, and slots that do not work. No hand helps the wall back."""

import re
import subprocess
import unittest

from board import PATIENCE, HurriedBoard
from card import DRIVE
from machine import keep, wait_for
from wall import BUNDLE, OWN_LINE, RED, Wall, side_by_side, small_bundle

SAVE = "until pond set ripples.speed=77; do sleep 1; done"


class WithoutATrial(unittest.TestCase):
    def test_bad_files_change_nothing_and_then_a_good_one_is_installed_while_the_pond_plays_on(self):
        wall = self.enterContext(Wall.in_use())
        wall.switch_on().board.wait_for_boot()
        wall.expect_pond()
        folder, good = wall.card.folder, BUNDLE.read_bytes()
        subprocess.run(
            f"openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=Pond -keyout - >{folder}/other.pem",
            shell=True,
            check=True,
            capture_output=True,
        )

        def peak():
            return int(wall.board.run("grep VmHWM /proc/$(pidof pond)/status").split()[1]) // 1024

        before = peak()
        for cause, content in (
            ("cut short", good[: len(good) // 10]),
            ("not for this wall", small_bundle(folder, key=folder / "other.pem").read_bytes()),
            ("not for this wall", small_bundle(folder, compatible="pond-raspberrypi").read_bytes()),
            ("no newer", small_bundle(folder, "0.0.0").read_bytes()),
        ):
            status, answer = wall.attempt("POST update", content)
            self.assertEqual((status, cause in answer["error"]), (400, True), answer)

        flipped = bytearray(good)
        flipped[len(good) // 20] ^= 1
        (folder / "flipped").write_bytes(flipped)
        wall.install(folder / "flipped")
        wait_for(lambda: wall.update()["state"] != "working", "the refusal", PATIENCE, pause=2)
        self.assertIn("The update is damaged", wall.update()["words"])
        wall.expect_pond("update-damaged")
        self.assertEqual(wall.board.run("ls /data/update /data/pond/*.raucb 2>/dev/null || true"), "/data/update:")

        wall.install(small_bundle(folder, megabytes=60))
        wait_for(lambda: re.search(r": [5-8]\d%", wall.update()["words"]), "progress", PATIENCE, pause=1)
        still = wall.board.screen()
        wall.board.tap((0.5, 0.3))
        wait_for(lambda: wall.ask("GET status")["touches_today"] == 1, "the touch")
        keep(wall.board.screen(), "Card.update-installing")
        self.assertGreater(len({tuple(pixel) for pixel in still[420:456, 300:500].reshape(-1, 3)}), 20, "no words")
        print(f"Pond's peak: {before} MB before, {peak()} MB after", end=" ", flush=True)
        self.assertLess(peak(), before + 20)
        self.assertEqual(wall.board.run("systemctl show --value -p NRestarts pond"), "0")
        self.assertIn("with command '0 tryboot'", wall.board.wait_for_restart())
        self.assertEqual((wall.card.slot(), wall.card.read("own-config.txt", 3)), (2, OWN_LINE))


class OnTrial(unittest.TestCase):
    def good(self):
        with Wall.before_trial() as wall:
            wall.switch_on(is_trial=True).expect_pond()
            wall.ask("POST settings", {"ripples.speed": "77"})
            wait_for(lambda: "went well" in wall.update()["words"], "the trial's end", PATIENCE, pause=2)
            status, answer = wall.attempt("POST update", small_bundle(wall.card.folder, "0.0.2").read_bytes())
            self.assertEqual((status, "no newer" in answer["error"]), (400, True))
            wall.pull_plug()
            self.assertEqual((wall.card.slot(), wall.card.slot(is_trial=True), wall.card.faults_of(DRIVE)), (3, 2, ""))
            state = wall.switch_on().expect_pond("update-kept")
            self.assertEqual((state["values"]["ripples.speed"], state["status"]["update"]["state"]), ("77", "idle"))
            self.assertNotEqual(state["status"]["update"]["version"], "0.0.1")

    def comes_back(self, name, reason, spoil=None, command=None, last_words="Restarting system", **options):
        with Wall.before_trial() as wall:
            if spoil:
                spoil(wall.card)
            wall.switch_on(is_trial=True, **options)
            if command:
                wall.board.read_until(rb"# ")
                wall.board.shell.sendall(f"{SAVE}; {command}\n".encode())
            self.assertIn(last_words, wall.restart_by_itself())

            def says_why():
                wall.board.drain()
                pixels = wall.board.screen().astype(int)
                return pixels[240, 205].max() < 60 and abs(pixels[100, 400] - RED).max() < 40

            # It says so for a minute, which on a busy host is over before the page is there.
            wait_for(says_why, "the wall to say why", PATIENCE, pause=1)
            keep(wall.board.screen(), f"Card.update-{name}")
            state = wall.expect_pond()
            self.assertEqual((wall.card.slot(), state["status"]["update"]["version"]), (2, "0.0.1"))
            self.assertIn(reason, next(it["words"] for it in state["problems"] if it["id"] == "update.returned"))
            self.assertEqual(state["values"]["ripples.speed"] == "77", bool(command))

    def test_a_good_slot_is_kept_and_from_any_other_the_old_one_comes_back_and_says_why(self):
        def no_first_process(card):
            card.put("cmdline.txt", card.read("cmdline.txt", 3).strip() + b" rdinit=/missing", partition=3)

        def no_root(card):
            card.mtools("mdel", 3, "::root.erofs")

        class Numb(HurriedBoard):
            def devices(self):
                return [word.replace("virtio-tablet-pci", "virtio-balloon-pci") for word in super().devices()]

        crashing = "while sleep 1; do systemctl kill --signal=SEGV pond; done"
        side_by_side(
            self,
            {
                "a good slot": self.good,
                "a panic": lambda: self.comes_back("panic", "did not start", no_first_process, last_words="panic"),
                "no root": lambda: self.comes_back("no-root", "did not start", no_root, last_words="panic"),
                "crashes": lambda: self.comes_back("crashes", "It crashed", command=crashing),
                "a hang": lambda: self.comes_back("hang", "stopped answering", command="systemctl kill -s STOP pond"),
                "no touch": lambda: self.comes_back("no-touch", "did not find the touchscreen", board=Numb),
            },
        )
