#!/usr/bin/python3
"""Old evidence clears no new trouble, and a real retest does."""
import os
import time
import unittest

from job import PIN, PLAN, JobTest, clock, given, loss_table, port_table, trace
from rig import SiteTest


LC_PLAN = PLAN.replace("MPO-8 APC,OS2,60", "LC/UPC,OM4,5")
CORDS = ("--launch", 100, "--tail", 50)


def good_trace(nm=1310, **fields):
    return trace(nm=nm, events=[[0, 0, -45], [100, 0.2, -62], [160, 0.15, -60], [210, 0, -14]], **fields)


def bad_trace(nm=1310, **fields):
    return trace(nm=nm, events=[[0, 0, -45], [100, 1.2, -62], [160, 0.15, -60], [210, 0, -14]], **fields)


class Failures(JobTest):
    def fail_after(self, table):
        self.start()
        self.assertEqual(self.attach(table)["exit"], 0)
        self.assertEqual(self.type_in("loss", "3=5.2")["outcome"], "fail")

    def test_the_testers_next_export_does_not_clear_a_later_fail(self):
        for columns in ({"Time": clock(-30)}, {}, {"Date": "03/04/2026"}, {"Date": clock()[:10]}):
            with self.subTest(columns):
                self.fail_after(loss_table(**columns))
                file = self.attach(loss_table(**columns, Operator="Kim"))
                self.assertEqual((file["exit"], self.result("loss")["failing"]), (1, [3]))
                self.assertIn("retest", file["text"])

    def test_a_retest_with_its_time_clears_a_fail_with_no_further_step(self):
        self.fail_after(loss_table(Time=clock(-30)))
        self.assertEqual(self.attach(loss_table(Time=clock(-30)) + f"K1,3,1310,0.5,{clock(1)}\n")["exit"], 0)

    def test_a_clock_that_is_days_ahead_clears_nothing(self):
        self.fail_after(loss_table(db=0.3))
        self.assertEqual(self.attach(loss_table(Time=clock(3 * 24 * 60)))["exit"], 1)

    def test_only_a_reading_of_the_same_thing_clears_a_fail(self):
        for bad, good, words in (({"Return loss": 20}, {"Return loss": 60}, "Return loss"),
                                 ({"db": 5.2, "Direction": "B-A"}, {"Direction": "B-A"}, "1310 nm from spine1")):
            self.start()
            self.attach(loss_table(Time=clock(-20), **bad))
            typed = self.type_in("loss", "all=0.4")
            self.assertEqual(typed["outcome"], "fail")
            self.assertIn(words, typed["text"])
            self.assertEqual(self.attach(loss_table(nm=1300, Time=clock(1), **good))["exit"], 0)

    def test_a_typed_retest_clears_a_fail(self):
        self.start()
        self.attach(loss_table(db=5.2))
        self.assertEqual(self.type_in("loss", "all=0.4")["outcome"], "pass")

    def test_with_no_time_only_somebodys_word_clears_a_fail(self):
        self.fail_after(loss_table())
        self.assertEqual(self.attach(loss_table(db=0.5))["exit"], 1)
        self.assertEqual(self.attach(loss_table(db=0.5), "--retest")["exit"], 0)

    def test_a_file_that_was_on_record_before_the_fail_cannot_be_called_the_retest(self):
        self.fail_after(loss_table())
        file = self.attach(loss_table(), "--retest")
        self.assertEqual(file["exit"], 1)
        self.assertIn("not the retest", file["problems"][0]["message"])

    def test_a_table_of_retests_clears_only_the_links_whose_rows_are_new(self):
        self.start(PLAN + "K2,leaf1,2,spine1,2,MPO-8 APC,OS2,60,400\n")
        old = loss_table("K2").split("\n", 1)[1]
        self.attach(loss_table() + old)
        for cable in ("K1", "K2"):
            self.type_in("loss", "3=5.2", cable=cable)
        self.attach(loss_table(db=0.5) + old, "--retest")
        self.assertEqual([self.outcome("loss", it) for it in ("K1", "K2")], ["pass", "fail"])

    def test_an_old_fabric_table_does_not_clear_a_link_that_is_down(self):
        for old in (port_table(clock(-300), clock(-200)), port_table()):
            self.start()
            self.attach(port_table(clock(-100), State="down"))
            self.attach(old)
            self.assertIn("down", self.kinds("counters"))
            self.assertEqual(self.attach(port_table(clock(1), clock(62)))["exit"], 0)

    def test_a_trace_that_names_no_fiber_clears_none(self):
        for fiber, outcome in (("", "fail"), ("3", "pass")):
            self.start()
            self.attach(bad_trace(fiber=fiber, taken_s=int(time.time()) - 600), *CORDS, to="K1")
            self.assertEqual(self.attach(good_trace(fiber=fiber), *CORDS, to="K1")["outcome"], outcome)
            self.assertEqual(self.outcome("otdr"), outcome)

    def test_a_trace_that_named_no_fiber_can_be_given_one(self):
        self.start()
        bad = bad_trace(taken_s=int(time.time()) - 600)
        self.attach(bad, *CORDS, to="K1")
        self.attach(bad, *CORDS, "--position", 3, to="K1")
        self.assertEqual(self.attach(good_trace(fiber="3"), *CORDS, to="K1")["exit"], 0)

    def withdraw_last(self):
        self.device.one("withdraw", "K1", self.device.one("show", "K1")["events"][-1]["id"], "--reason", "Slip", "--by", "Kim")

    def test_a_failing_trace_counts_again_when_its_second_reading_is_withdrawn(self):
        self.start()
        bad = bad_trace(fiber="2")
        self.attach(good_trace(fiber="1"), *CORDS, to="K1")
        self.attach(bad, *CORDS, to="K1")
        self.attach(bad, "--launch", 105, "--tail", 50, to="K1")
        self.withdraw_last()
        self.assertEqual(self.outcome("otdr"), "fail")

    def test_withdrawing_a_failing_reading_of_a_port_brings_no_pass_back(self):
        self.start()
        self.assertEqual(self.attach(port_table(clock(-300), clock(-200)))["exit"], 0)
        self.attach("".join(port_table(clock(-100), State="down").splitlines(keepends=True)[:2]))
        self.assertEqual(self.outcome("counters"), "fail")
        self.withdraw_last()
        self.assertEqual(self.outcome("counters"), "incomplete")
        self.attach(port_table(clock(1)))
        self.assertEqual(self.outcome("counters"), "pass")

    def test_a_withdrawn_trace_does_not_make_up_for_a_withdrawn_fail(self):
        self.start()
        self.attach(good_trace(fiber="1"), *CORDS, to="K1")
        for made in (bad_trace(fiber="2"), good_trace(fiber="2")):
            self.attach(made, *CORDS, to="K1")
            self.withdraw_last()
            self.assertEqual(self.outcome("otdr"), "incomplete")

    def test_a_withdrawn_failing_trace_asks_for_its_own_fiber(self):
        self.start()
        self.attach(bad_trace(fiber="2"), *CORDS, to="K1")
        self.withdraw_last()
        self.attach(good_trace(fiber="1"), *CORDS, to="K1")
        self.assertEqual((self.outcome("otdr"), self.result("otdr")["missing"]), ("incomplete", [2]))
        self.attach(good_trace(fiber="2"), *CORDS, to="K1")
        self.assertEqual(self.outcome("otdr"), "pass")

    def test_a_withdrawn_failing_trace_asks_for_its_own_wavelength(self):
        for failed_nm, other_nm in ((1310, 1550), (1550, 1310)):
            with self.subTest(failed_nm):
                self.start()
                self.attach(good_trace(fiber="1"), *CORDS, to="K1")
                self.attach(bad_trace(failed_nm, fiber="2"), *CORDS, to="K1")
                self.withdraw_last()
                self.attach(good_trace(other_nm, fiber="2"), *CORDS, to="K1")
                self.assertEqual((self.outcome("otdr"), self.kinds("otdr")), ("incomplete", {"not_traced_again"}))
                self.assertIn(f"Trace fiber 2 again at {failed_nm} nm", self.result("otdr")["text"])
                self.attach(good_trace(failed_nm, fiber="2"), *CORDS, to="K1")
                self.assertEqual(self.outcome("otdr"), "pass")


class Changes(JobTest):
    def replace_cable(self):
        self.start(lead=True)
        self.device.one("label", "K1", "--serial", "OLD", "--by", "Kim")
        self.device.one("replace", "K1", "--serial", "NEW", "--by", "Kim", **PIN)

    def test_files_from_before_a_replacement_were_of_the_old_cable(self):
        self.replace_cable()
        for test, content in (("loss", loss_table(Time=clock(-30))), ("loss", loss_table()),
                              ("counters", port_table(clock(-200), clock(-100))),
                              ("otdr", good_trace(taken_s=int(time.time()) - 1800))):
            self.assertEqual(self.attach(content, *CORDS, to="K1")["exit"], 3)
            self.assertIn("before_replacement", self.kinds(test))

    def test_files_from_after_a_replacement_pass(self):
        self.replace_cable()
        for content in (loss_table(Time=clock(1)), port_table(clock(1), clock(62)), good_trace(taken_s=int(time.time()) + 60)):
            self.assertEqual(self.attach(content, *CORDS, to="K1")["exit"], 0)
        self.replace_cable()
        self.assertEqual([self.attach(loss_table(), *words)["exit"] for words in ((), ("--retest",))], [3, 0])

    def test_counters_from_before_the_mating_do_not_count(self):
        self.start(LC_PLAN)
        self.assertEqual(self.attach(port_table(clock(-200), clock(-100)))["exit"], 0)
        self.install("K1")
        self.assertEqual((self.outcome("counters"), self.kinds("counters") - {"no_neighbor"}), ("incomplete", {"before_mating"}))
        self.assertEqual(self.attach(port_table(clock(-90), clock(-20)))["exit"], 3)
        self.assertEqual(self.attach(port_table(clock(1), clock(62)))["exit"], 0)

    def test_a_trace_from_years_ago_is_an_open_item(self):
        for taken_s, items in ((1_610_000_000, [("old_test", "K1")]), (int(time.time()) - 3600, [])):
            self.start(LC_PLAN)
            self.install("K1")
            self.assertEqual(self.attach(trace(taken_s=taken_s), *CORDS, to="K1")["exit"], 0)
            self.assertEqual(self.whats(), items)

    def test_a_jump_of_the_clock_is_no_soak(self):
        self.start()
        for hours in (0, 2):
            file = self.file(port_table(Notes=f"reading {'x' * hours}"))
            os.utime(file, (time.time() + 3600 * hours,) * 2)
            self.assertEqual(self.attach(file)["exit"], 3)
        self.assertEqual(self.kinds("counters"), {"no_time"})
        self.start(PLAN, "needs_neighbor=no")
        for reading in "12":
            for end in "AB":
                self.attach(given(f"rules/good-{reading}.txt"), "--end", end, to="K1")
        self.assertEqual(self.outcome("counters"), "pass")


class TwoDevices(SiteTest):
    def test_the_order_in_which_devices_sync_changes_nothing(self):
        """One device attaches an undated pass while another, unaware of it, types in a FAIL."""
        for first in (0, 1):
            devices = [self.device(f"device{first}{it}") for it in "ab"]
            job = ("--job", f"Hall {first}")
            devices[0].start_job(PLAN, job[1])
            self.sync_all(devices)
            devices[0].one("attach", devices[0].file(loss_table(), ".csv"), "--retest", "--by", "Kim", *job)
            devices[1].one("test", "K1", "loss", "3=5.2", "--by", "Sam", *job, status=(1,))
            self.sync_all([devices[first], devices[1 - first]])
            results = [it.one("show", "K1", *job)["tests"] for it in (*devices, self.server.record)]
            self.assertEqual(results, [results[0]] * 3)
            self.assertEqual(results[0]["loss"]["failing"], [3])


if __name__ == "__main__":
    unittest.main()
