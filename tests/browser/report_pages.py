"""Drives the pages that commands/report_test.sh leaves in the current folder."""

import unittest

from browser import PageTest
from selenium.webdriver.common.keys import Keys


class Pages(PageTest):
    def queries(self) -> list[int]:
        return sorted(int(cell) for cell in self.browser.column("Query"))

    def chosen_by(self, options: str) -> list[int]:
        self.browser.open("shop.html", f"#queries?{options}")
        return self.queries()

    def test_sorting_survives_a_reload(self) -> None:
        browser = self.browser
        browser.open("shop.html")
        browser.press("th button", "I/O")
        counts = [int(cell.replace(",", "")) for cell in browser.column("I/O")]
        self.assertEqual(sorted(counts, reverse=True), counts)
        self.assertGreater(counts[0], counts[-1])
        browser.press("th button", "I/O")
        browser.driver.refresh()
        self.expect([f"{count:,}" for count in sorted(counts)], lambda: browser.column("I/O"))

    def test_filters_combine_as_they_are_typed(self) -> None:
        browser = self.browser
        browser.open("shop.html")
        browser.choose("[name=user]", "ana")
        browser.one("[name=sql]").send_keys("FROM customer%IN (")
        self.expect([20, 21], self.queries)
        self.assertEqual(["dashboard", "dashboard"], browser.column("job"))
        browser.driver.refresh()
        self.expect([20, 21], self.queries)
        browser.press("a", "Clear the filters")
        self.expect(27, lambda: len(self.queries()))
        browser.one("[name=plan]").send_keys("product join")
        self.expect([19], self.queries)

    def test_each_kind_of_filter(self) -> None:
        self.assertEqual([24], self.chosen_by("outcome=3807"))
        self.assertEqual([18], self.chosen_by("user=ana&least.spool_bytes=2MB&least.io_skew=40"))
        self.assertEqual([5], self.chosen_by("band.stage=load&sql=Customer+'"))
        self.assertEqual([22], self.chosen_by("object=customer&way=4&user=ana"))
        self.assertEqual([19, 23], self.chosen_by("object=by_shop&user=ana"))
        self.assertEqual([19], self.chosen_by("object=by_shop&user=ana&way=direct"))
        self.assertEqual([], self.chosen_by("to=2001-01-01T00:00"))
        self.assertEqual(27, len(self.chosen_by("from=2001-01-01T00:00")))

    def test_recurring_queries_lose_their_literals(self) -> None:
        browser = self.browser
        browser.open("shop.html", "#recurring")
        browser.press("td a", "SELECT * FROM customer WHERE id IN (?)")
        self.expect([20, 21], self.queries)

    def test_one_query_causes_the_loss(self) -> None:
        browser = self.browser
        browser.open("shop.html", "#efficiency?user=ana")
        self.assertEqual("1", browser.column("75%")[1])
        self.assertLess(int(browser.column("Parallel efficiency")[1].rstrip("%")), 50)
        self.assertEqual(2, len(browser.all("canvas")))

    def test_a_query_by_keyboard(self) -> None:
        browser = self.browser
        browser.open("shop.html", "#queries?id=18")
        browser.one("td.sql-cell a").send_keys(Keys.ENTER)
        self.expect_text("h1", "Query 18")
        self.expect_text("pre.sql", "select s.id, c.name\nfrom shop.sale s\nleft join")
        self.expect_text(".edge-label", "200K rows · 5.7 MB")
        self.expect_text(".edge-label", "redistributed by s.customer_id")
        self.assertEqual(1, len(browser.all(".node.costliest")))
        self.assertIn("NULL", browser.column("Value"))
        self.assertIn("200,000", browser.column("Actual rows"))
        self.assertEqual(8, len(browser.all(".cells")[0].find_elements("tag name", "i")))
        self.expect_text(".timeline", "AMP 7")
        self.expect_text(".object", "UNIQUE PRIMARY INDEX")
        self.expect_text(".finding", "fix proved")

        browser.one(".node.step").send_keys(Keys.ENTER)
        self.expect_text(".inspector h3", "Step 1 of")
        browser.one(".node.step").send_keys(Keys.ARROW_RIGHT)
        browser.driver.refresh()
        self.expect_text(".inspector h3", "Step 2 of")
        browser.driver.back()
        self.expect([18], self.queries)

    def test_tables_and_who_uses_them(self) -> None:
        browser = self.browser
        browser.open("shop.html", "#tables?name=by_shop")
        self.assertEqual(["4,000"], browser.column("Rows"))
        self.assertEqual(["1,000"], browser.column("Most per hash"))
        self.assertEqual(["1"], browser.column("By join index"))
        self.assertEqual(["1", "1"], browser.column("Read by"))
        self.expect_text("td.name", "skewed")
        browser.open("shop.html", "#table?name=shop.region")
        self.expect_text("h1", "stale statistics")
        self.assertEqual(["etl", "ana"], browser.column("User")[:2])

    def test_text_stays_text(self) -> None:
        browser = self.browser
        browser.open("shop.html", "#query/25")
        self.expect_text("pre.sql", "'</script><img src=x onerror=alert(1)><!--' AS \"<script>\"")
        self.assertEqual([], browser.all("main img, main script"))
        browser.open("shop.html", "#query/14")
        self.expect_text(".object", "shop.</script><b>gone")
        self.expect_text(".object", "no longer exists")
        browser.open("shop.html", "#query/<img>")
        self.expect_text("main", "no query")

    def test_every_page_fits_a_narrow_window(self) -> None:
        browser = self.browser
        self.addCleanup(browser.resize, 1400, 1000)
        browser.resize(390, 800)
        pages = ["queries", "recurring", "efficiency", "tables", "findings", "figures"]
        for page in pages + ["query/1", "query/18", "query/24", "query/26", "query/27"]:
            browser.open("shop.html", f"#{page}")
            self.assertFalse(browser.overflows(), page)

    def test_an_empty_log(self) -> None:
        self.browser.open("empty.html")
        self.expect_text("main", "The query log is empty")
        self.browser.press("nav a", "Tables")
        self.expect_text("main", "no such tables")

    def test_one_hot_amp_among_thousands(self) -> None:
        browser = self.browser
        browser.open("wide.html", "#query/1")
        browser.choose(".choice select", "Rows kept (counted)")
        hot_amp = browser.column("AMP")[0]
        self.assertEqual(64, len(browser.all(".cells")[0].find_elements("tag name", "i")))
        browser.one(".busiest button").click()
        self.assertTrue(browser.all(f'.cells i[title^="Step 1, AMP {hot_amp}: 50,0"]'))
        self.expect_text(".timeline", "Median AMP")

    def test_ten_thousand_statements(self) -> None:
        browser = self.browser
        browser.open("many.html", "#recurring?sort=-runs")
        self.assertEqual(["3,334", "3,333", "3,333"], browser.column("Runs"))
        browser.open("many.html", "#queries?sort=-id")
        browser.press(".pager button", "Next")
        self.expect_text(".pager", "51 to 100 of 10,000")
        browser.press("td a", "9950")
        self.expect_text("pre.sql", "SELECT 9950 AS c2")
        self.expect_text(".inspector", "single-AMP")

    def test_a_comparison(self) -> None:
        self.browser.open("compare.html")
        self.expect_text(".notice.bad", "The results differ")
        self.expect_text(".difference .removed", "product join")
        self.expect_text(".difference .added", "'</script>'")
        self.assertEqual(2, len(self.browser.all(".plan")))

    def test_all_cases(self) -> None:
        browser = self.browser
        browser.open("cases.html")
        names = browser.column("Case")
        browser.press("td a", names[0])
        for name in names:
            self.expect_text("h1 + .note", name)
            self.expect_text("main", "How the plans differ")
            if name != names[-1]:
                browser.press("nav a", "Next")


if __name__ == "__main__":
    unittest.main()
