"""The report for a bug, and a mode from the kernel's command line."""

from wall import WallTest


class Report(WallTest):
    def test_a_report_is_written_while_the_service_runs(self):
        self.restart("[mqtt]\nusername = hunter2")
        self.sh("journalctl --sync; pond doctor --report /tmp/report.txt --size 160x96")
        report = self.sh("cat /tmp/report.txt")
        self.assertIn("service: running", report)
        self.assertIn("chosen at 800x600", report)
        self.assertIn("pond: showing on Virtual-", report.partition("Recent messages")[2])
        self.assertRegex(report, r"water +160x96 +[0-9.]+ ")
        self.assertNotIn("hunter2", report)
        self.expect_ripples_under_a_finger()


class CommandLineMode(WallTest):
    # No screen lists this size, so only the kernel's own addition can give it.
    kernel_options = "video=Virtual-1:1000x600"
    settings = "ripples.speed = 12\nripples.lifetime = 4\ndisplay.max_fps = 15"

    def test_video_comes_before_the_preferred_mode(self):
        self.assertEqual(self.expect_ripples_under_a_finger().shape, (600, 1000, 3))
