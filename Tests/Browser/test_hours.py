"""Switching a timetable off loses nothing, and the summary tells all that darkens the wall."""

import json

from machine import wait_for
from phone import AtTheWall, Phone

HOURS, DATES = "Tue-Sat 10:00-16:30", "25 Dec"


class Hours(AtTheWall):
    def expect_summary(self, words):
        try:
            wait_for(lambda: self.phone.text_of("#hours summary small") == words, words, 10)
        except AssertionError:
            self.assertEqual(self.phone.text_of("#hours summary small"), words)

    def expect_timetable(self, night, hours, dates):
        for key, value in (("wall.night", night), ("wall.hours", hours), ("wall.closed_dates", dates)):
            self.expect_saved(key, value)

    def test_a_timetable_comes_back_at_once_after_a_reload_and_on_another_phone(self):
        keys = "wall.night", "wall.hours"

        def flip_both(phone):
            for key in keys:
                phone.flip(key)

        def wait_until_both_show(phone, is_on):
            # A phone that only watches may last have looked between the two flips.
            wait_for(lambda: all(phone.switch(key).is_selected() == is_on for key in keys), "the switches", pause=0.1)

        timetable = "19:30-06:15", HOURS, DATES
        self.wall.pond("set", "wall.night=19:30-06:15", f"wall.hours={HOURS}", f"wall.closed_dates={DATES}")
        self.pair()
        self.phone.press("Night and")
        with Phone() as other:
            other.get(json.loads(self.wall.pond("pair", "--json"))["url"])
            other.press("Night and")
            for phone, reloads in ((self.phone, False), (self.phone, True), (other, False)):
                flip_both(self.phone)
                self.expect_timetable("off", "off", DATES)
                if reloads:
                    self.reload()
                    phone.press("Night and")
                wait_until_both_show(phone, is_on=False)
                flip_both(phone)
                self.expect_timetable(*timetable)
                for each in (self.phone, other):
                    wait_until_both_show(each, is_on=True)

    def test_closed_dates_are_shown_with_the_hours_off_and_are_kept_when_they_go_on(self):
        self.wall.pond("set", f"wall.closed_dates={DATES}")
        self.pair()
        self.expect_summary("Closed on December 25")
        self.phone.press("Night and")
        self.assertEqual(self.phone.text_of("#hours .dates .named"), "December 25\nEvery year")
        self.phone.flip("wall.hours")
        self.expect_timetable("off", "Mon-Fri 09:00-17:00", DATES)
        self.expect_summary("Open Mon–Fri 9:00 AM–5:00 PM\nClosed on December 25")
        self.assertEqual(self.phone.findings(), [])

    def test_closed_dates_are_picked_and_those_that_were_typed_are_kept(self):
        def add(first, last):
            self.phone.fill("First closed day", first)
            self.phone.fill("Last day", last)
            self.phone.press("Add to the closed dates")

        self.wall.pond("set", "wall.closed_dates=24-26 december; Feb 29th and 26 March 2027")
        typed = "24 Dec to 26 Dec, 29 Feb, 2027-03-26"
        self.pair()
        self.expect_summary("Closed on December 24 to December 26, February 29, March 26, 2027")
        self.phone.press("Night and")
        add("2027-08-09", "2027-08-02")
        self.phone.wait_for_words("The last day comes before the first day.")
        add("2027-08-02", "2027-08-09")
        self.expect_saved("wall.closed_dates", f"{typed}, 2027-08-02 to 2027-08-09")
        self.phone.press("Remove August 2, 2027 to August 9, 2027", "Every year")
        self.expect_saved("wall.closed_dates", typed)
        add("2027-12-31", "2028-12-31")
        self.phone.wait_for_words("have to span less than a year")
        add("2027-12-31", "2028-01-02")
        self.expect_saved("wall.closed_dates", f"{typed}, 31 Dec to 2 Jan")
        self.assertEqual(self.phone.findings(), [])

    def test_dates_that_were_cleared_do_not_come_with_new_hours(self):
        self.wall.pond("set", f"wall.closed_dates={DATES}")
        self.wall.pond("set", "wall.closed_dates=off")
        self.pair()
        self.phone.press("Night and")
        self.phone.flip("wall.hours")
        self.expect_timetable("off", "Mon-Fri 09:00-17:00", "off")

    def test_always_lit_is_said_only_of_a_wall_that_is(self):
        self.pair()
        self.expect_summary("Always lit")
        self.wall.pond("set", "wall.dark_after=600")
        self.expect_summary("Dark when left alone for 10 min")
        self.wall.pond("set", "wall.dark_after=off", "wall.visit=1200")
        self.expect_summary("Dark after a visit of 20 min")
