"""A screen with a real vertical blank, twenty times a second, judged by the kernel's own trace."""

import re
import time

from wall import WallTest, alone

TRACE = "/sys/kernel/tracing"


class Pacing(WallTest):
    card = "VGA,refresh_rate=20000"
    size = (800, 480)
    has_blanks = True
    settings = "ripples.speed = 1\nripples.lifetime = 120"

    def trace(self, script):
        """The blanks that got a new frame while the script ran, and the frames that the pond counted as missed."""
        before = self.status()["missed_frames"]
        self.sh(f"""echo >{TRACE}/trace; echo 1 >{TRACE}/events/drm/drm_vblank_event_delivered/enable
            {script}
            echo 0 >{TRACE}/events/drm/drm_vblank_event_delivered/enable""")
        missed = self.status()["missed_frames"] - before
        return [int(number) for number in re.findall(r"seq=(\d+)", self.sh(f"cat {TRACE}/trace"))], missed

    @alone
    def test_blanks_get_new_frames_and_those_that_do_not_are_counted(self):
        self.assertAlmostEqual(self.status()["screen"]["fps"], 20, delta=0.1)
        time.sleep(3)
        blanks, _ = self.trace("sleep 10")
        share = len(blanks) / (blanks[-1] - blanks[0] + 1)
        self.assertGreater(len(blanks), 150)
        self.assertGreaterEqual(share, 0.9)

        stall = f"sleep 1; kill -STOP {self.process}; sleep 0.6; kill -CONT {self.process}"
        blanks, missed = self.trace(f"{stall}; {stall}; {stall}; sleep 1")
        gaps = blanks[-1] - blanks[0] + 1 - len(blanks)
        print(f"{share:.1%} of blanks; {gaps} lost to stalls, {missed} counted ... ", end="", flush=True)
        self.assertGreater(gaps, 25)
        # The pond also counts those of just before and after the trace.
        self.assertTrue(gaps <= missed <= gaps + 5, (gaps, missed))

    @alone
    def test_frames_that_cost_more_than_a_period_follow_each_other_and_cheap_ones_sleep(self):
        self.restart("general.scene = lens\n[lens]\npicture = stripes\ndecay = 0\nduration = 30\nspeed = 400")
        time.sleep(3)
        blanks, _ = self.trace("sleep 8")
        periods = self.status()["frame_ms"]["p50"] / 50
        share = len(blanks) / (blanks[-1] - blanks[0] + 1)
        print(f"{share:.1%} of blanks at {periods:.2f} periods a frame ... ", end="", flush=True)
        self.assertGreaterEqual(share, 0.8 / max(1, periods))
        self.restart("ripples.speed = 12\nripples.lifetime = 4")
        self.expect_ripples_under_a_finger()
        self.expect_sleep(seconds=10)
