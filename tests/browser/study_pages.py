"""Drives the reports that commands/study_test.sh leaves in the current folder."""

import unittest

from browser import PageTest


class Reports(PageTest):
    def drawn(self, label: str) -> dict[str, list[object]]:
        """The x of each line's points, in the first chart that has this label."""
        script = """
            const chart = Chart.getChart(document.querySelector(`[aria-label="${arguments[0]}"]`));
            const lines = {};
            for (const { label, data } of chart.data.datasets) {
                (lines[label] ??= []).push(...data.filter(({ y }) => y !== null).map(({ x }) => x));
            }
            return lines;"""
        return dict(self.browser.driver.execute_script(script, label))

    def test_flips_and_failures_are_shown(self) -> None:
        self.browser.open("limits/report.html")
        self.assertEqual(["<b>Spool</b> & limits"], self.browser.texts("h1"))
        self.assertEqual({"AMPs 2 and 64"}, set(self.browser.column("Between")))
        self.assertEqual(4, self.browser.texts(".badge.bad").count("failed: 2646"))
        spool = self.drawn("Peak spool (counted) against AMPs")
        self.assertEqual([2, 64], spool["join: limits.spool unlimited"])
        times = self.drawn("Wall time (measured) against limits.spool")
        self.assertEqual(["unlimited"], times["join: amps 2"])

    def test_ranks_that_share_a_core_give_no_speed_up(self) -> None:
        self.browser.open("crowded/report.html")
        self.assertEqual([1, 2], self.drawn("Wall time against ranks")["join"])
        self.assertEqual(["more ranks than cores"], self.browser.texts(".badge.warn"))
        self.assertNotIn("Speed-up", self.browser.texts("h3"))

    def test_weak_scaling_fits_a_narrow_screen(self) -> None:
        self.browser.resize(400, 800)
        self.addCleanup(self.browser.resize, 1400, 1000)
        self.browser.open("weak/report.html")
        self.assertIn("Weak scaling", self.browser.texts("h2"))
        self.assertFalse(self.browser.overflows())

    def test_predictions_say_so(self) -> None:
        self.browser.open("wire/report.html")
        self.assertIn("Beyond this machine predicted, not measured", self.browser.texts("h2"))
        self.assertEqual(2, len(self.browser.column("Predicted wall time")))


if __name__ == "__main__":
    unittest.main()
