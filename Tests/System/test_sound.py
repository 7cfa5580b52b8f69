"""Sound under the unit, on an emulated HDA card and USB speaker, judged by what QEMU captures."""

import atexit
import pathlib
import re
import shutil
import subprocess
import tempfile
import time

import numpy

import devices
from machine import PROJECT, wait_for
from wall import WallTest, alone

RATE = 48000
TRACE = "/sys/kernel/tracing"
CAPTURES = pathlib.Path(tempfile.mkdtemp(prefix="pond-sound-"))
atexit.register(shutil.rmtree, CAPTURES)


def capture(name):
    return "-audiodev", f"wav,id={name},path={CAPTURES}/{name}.wav,out.frequency={RATE}"


def heard(name):
    """Rows of left and right. The header has no length until QEMU ends."""
    path = CAPTURES / f"{name}.wav"
    data = path.read_bytes()[44:] if path.exists() else b""
    return numpy.frombuffer(data[: len(data) // 4 * 4], "<i2").reshape(-1, 2) / 32768


class Sound(WallTest):
    card = "VGA,refresh_rate=20000"
    size = (800, 480)
    more_cards = (
        *capture("hda"), *capture("usb"), "-device", "intel-hda", "-device", "hda-output,audiodev=hda",
        "-device", "qemu-xhci",
    )
    # The emulator cannot be relied on to run a thread every 5 ms.
    settings = "ripples.speed = 12\nripples.lifetime = 4\n[sound]\nenabled = on\nvolume = 100%\nbuffer = 200"

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        subprocess.run(["bash", "-c", "source Scripts/lib/needs.sh; need_packages alsa-utils"], cwd=PROJECT, check=True)
        cls.machine.run(f"install {cls.machine.write(pathlib.Path('/usr/bin/amixer').read_bytes())} /usr/bin/amixer")

    def setUp(self):
        self.sh("modprobe snd_hda_intel; udevadm settle")
        wait_for(lambda: self.machine.attempt("amixer -c Intel set Master 100% unmute")[0] == 0, "the card")
        super().setUp()

    def wait_for_sound(self, words):
        return self.wait_for_status(lambda status: words in status["sound"], words, seconds=60)

    def expect_a_note(self, name):
        """From a touch near the top left, where the kalimba has its highest note."""
        start = len(heard(name))
        self.panel.play(devices.tap((0.05, 0.02)))
        wait_for(lambda: len(heard(name)) > start + 3 * RATE, "three seconds of sound")
        samples = heard(name)[start:]
        spectra = abs(numpy.fft.rfft(samples, axis=0))
        strongest = spectra[:, 0].argmax()
        pitch = strongest * RATE / len(samples)
        peak = 20 * numpy.log10(abs(samples).max())
        balance = 20 * numpy.log10(spectra[strongest, 0] / spectra[strongest, 1])
        print(f"{name}: {pitch:.0f} Hz, {peak:.1f} dBFS, {balance:.1f} dB to the left ... ", end="", flush=True)
        self.assertAlmostEqual(pitch, 880, delta=10)
        self.assertGreater(peak, -30)
        self.assertGreater(balance, 3)

    def test_a_touch_is_heard_even_after_an_underrun_and_the_card_is_closed_at_rest(self):
        self.wait_for_sound("playing on Intel")
        self.assertIn("-15", self.sh(f"ps -L -o ni= -p {self.process}").split())
        before = self.status()["sound_underruns"]
        self.sh(f"kill -STOP {self.process}; sleep 1; kill -CONT {self.process}")
        self.wait_for_status(lambda status: status["sound_underruns"] > before, "the underrun")
        self.wait_until_asleep()
        self.expect_a_note("hda")
        self.wait_for_sound("resting")
        self.assertEqual(self.sh("cat /proc/asound/Intel/pcm0p/sub0/status"), "closed")
        self.expect_sleep(seconds=10)

    def test_the_audio_thread_neither_allocates_nor_waits_for_a_lock(self):
        self.count_allocations()
        self.restart("voice = bowls\nkeep_open = on")
        self.wait_for_sound("playing on Intel")
        thread = self.sh(f"ps -L -o tid=,ni= -p {self.process} | awk '$2 == -15 {{ print $1 }}'")
        calls = f"{TRACE}/events/raw_syscalls/sys_enter"
        self.sh(f"""echo >{TRACE}/trace; echo 'common_pid == {thread}' >{calls}/filter; echo 1 >{calls}/enable
            {self.panel.command(devices.tap((0.2, 0.2), (0.5, 0.8)) * 10)}; sleep 1; echo 0 >{calls}/enable""")
        numbers = self.sh(f"grep -o 'NR [0-9]*' {TRACE}/trace | sort -u | cut -c4-").split()
        # poll, ioctl, and clock_gettime, which the emulator's clock cannot do without the kernel.
        self.assertEqual(set(numbers) - {"228"}, {"7", "16"})
        self.wait_until_asleep()
        start = len(heard("hda"))
        counts = self.sh("for turn in 1 2; do od -An -td8 -N8 /run/pond/allocations; sleep 2; done").split()
        self.assertEqual(counts[0], counts[1])
        self.assertGreater(len(heard("hda")), start + RATE)

    def frames_missed_while(self, command, **arguments):
        """Of the hundred that are due in the five seconds after that command to QEMU."""
        before = self.status()["missed_frames"]
        self.machine.ask_qemu(command, id="speaker", **arguments)
        time.sleep(5)
        return self.status()["missed_frames"] - before

    @alone
    def test_a_usb_speaker_plugged_in_late_and_pulled_mid_note_costs_no_frame(self):
        self.restart("keep_open = on\n[ripples]\nspeed = 1\nlifetime = 120")
        calls = f"{TRACE}/events/raw_syscalls/sys_enter"
        self.sh(f"""modprobe snd_usb_audio; echo >{TRACE}/trace
            echo 'common_pid == {self.process} && id == 16' >{calls}/filter; echo 1 >{calls}/enable""")
        self.wait_for_sound("playing on Intel")
        missed = self.frames_missed_while("device_add", driver="usb-audio", audiodev="usb")
        self.wait_for_sound("playing on Audio")
        self.expect_a_note("usb")
        self.panel.play(devices.tap((0.5, 0.9)))
        missed += self.frames_missed_while("device_del")
        self.assertEqual(self.wait_for_sound("playing on Intel")["problems"], [])
        self.expect_a_note("hda")
        # The frame thread's ioctls, by their type: DRM's is 0x64, and those of ALSA are 0x41 and 0x55.
        trace = self.sh(f"echo 0 >{calls}/enable; cat {TRACE}/trace")
        kinds = {int(request, 16) >> 8 & 0xFF for request in re.findall(r"NR 16 \(\w+, (\w+),", trace)}
        self.assertEqual(kinds & {0x41, 0x55, 0x64}, {0x64})

        # Emulating the hotplug takes frames whatever the pond does, so a silent pond is the measure.
        self.sh("pond set sound.enabled=off")
        silent = self.frames_missed_while("device_add", driver="usb-audio", audiodev="usb")
        silent += self.frames_missed_while("device_del")
        print(f"{missed} of 200 frames missed, and {silent} with sound off ... ", end="", flush=True)
        self.assertLessEqual(missed - silent, 12)
        self.assertEqual(self.main_process(), self.process)

    def test_with_no_card_the_pond_runs_and_says_why_it_is_silent(self):
        self.sh("systemctl stop pond; modprobe -r snd_hda_intel")
        self.restart()
        self.expect_ripples_under_a_finger()
        self.assertIn("there is no sound card, so the pond is silent.", self.status()["problems"][0])
        self.assertEqual(self.journal().count("there is no sound card"), 1)

    def test_doctor_names_the_card_and_a_muted_mixer_and_plays_a_test_sound(self):
        self.sh("systemctl stop pond; amixer -c Intel set Master mute")
        report = self.sh("pond doctor --size 64x64")
        self.assertIn("Intel (I2S or built-in): chosen, as plughw:CARD=Intel,DEV=0", report)
        self.assertIn("has Master muted", report)
        self.sh("amixer -c Intel set Master 80% unmute")
        start = len(heard("hda"))
        self.assertNotIn("mixer", self.sh("pond doctor --sound"))
        self.assertGreater(abs(heard("hda")[start:]).max(), 0.01)
