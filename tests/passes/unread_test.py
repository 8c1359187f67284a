#!/usr/bin/python3
"""What was not read never counts as good, and what is ordinary needs no mapping."""
import unittest

from job import EXITS, FIBERS, INPUTS, PLAN, JobTest, given, loss_table, port_table, trace

HOURS = ("2026-06-01 08:00", "2026-06-01 10:00")


class Tables(JobTest):
    def check(self, content, test, outcome, *words, **options):
        self.start()
        file = self.attach(content, *words, **options)
        self.assertEqual((self.outcome(test), file["exit"]), (outcome, EXITS[outcome]), file)
        return file

    def test_a_loss_under_any_header_is_read_and_fails_its_own_fiber(self):
        for name, bad, good in (("loss-two-row-header", "5.2,62.1,63.0,FAIL", "0.4,62.1,63.0,PASS"),
                                ("loss-second-direction-unread", "4.8", "0.4"), ("loss-numbered-pairs", "4.8", "0.4"),
                                ("loss-a-z-columns", "4.8", "0.4")):
            with self.subTest(name):
                table = given(f"links/{name}.csv")
                self.assertEqual(self.check(table.replace("FAIL", "PASS"), "loss", "fail")["unread"], [])
                self.assertEqual((self.result("loss")["failing"], self.result("loss")["missing"]), ([3], []))
                self.check(table.replace(bad, good), "loss", "pass")

    def test_a_port_under_any_header_is_read_and_fails(self):
        for name, kind, bad, good in (("dark-lane-inf", "dark_lane", "-inf", "0.4"), ("light-column-unread", "weak_lane", "-19.2", "0.6"),
                                      ("error-column-unread", "errors", "48211", "0"), ("half-width", "speed", "2x", "4x"),
                                      ("all-lanes-weak", "weak_lane", "-16.1,-16.4,-15.9,-16.2", "-1.1,-1.4,-0.9,-1.2")):
            with self.subTest(name):
                table = given(f"links/ports-{name}.csv")
                self.check(table, "counters", "fail")
                self.assertEqual(self.kinds("counters") - {"no_second_reading"}, {kind})
                self.check(table.replace(bad, good), "counters", "pass")

    def test_a_failing_row_above_a_second_header_is_never_dropped(self):
        bad, good = loss_table(db=4.8), loss_table()
        for between in ("", "Page 2\n", "Страница два\n", "第二页\n"):
            with self.subTest(between):
                self.check(bad + between + good, "loss", "fail")
        file = self.attach(bad + "Retest\n" + loss_table(Direction="A"))
        self.assertEqual((file["status"], file["unread"]), ("waits", []))
        self.assertIn("row 11: row 1 is the header of another table", file["why"])
        self.start()
        file = self.attach(port_table(State="down") + "Later\n" + port_table(*HOURS), to="K1")
        self.assertEqual((file["exit"], file["judged"], file["unread"]), (3, False, ["row 1"]), file)
        self.assertEqual(self.whats(), [("unread_file", "K1")])

    def test_a_failing_row_with_no_known_header_above_it_is_never_dropped(self):
        bad = loss_table(db=4.8).partition("\n")[2]
        for row, top in enumerate(("", "Кабель,Волокно,Длина волны,Потери\n"), 1):
            with self.subTest(top):
                self.start()
                file = self.attach(top + bad + loss_table())
                self.assertEqual(file["status"], "waits")
                self.assertIn(f"row {row} looks like a row of the table", file["why"])
        for row in ("K1,3,1310,OL", ",3,1310,4.8", "K1,3,1310 nm,4.8 dB", "3,K1,1310,4.8", "2001-A,3,1310,4.8"):
            with self.subTest(row):
                self.assertIn("row 1 looks like a row of the table", self.attach(row + "\n" + loss_table())["why"])

    def test_facts_above_a_header_are_no_table_of_their_own(self):
        for facts in ("Limit,,1310,1.5", "2026-03-14,10:22:01", "MFP100,1234567,1310,1.5", "Total,Passed,Failed\n12,12,0", "K1,Hall A,Kim"):
            with self.subTest(facts):
                self.check(facts + "\n" + loss_table(), "loss", "pass")
        for facts, outcome in (("Total,Passed,Failed\n12,11,1", "incomplete"), ("Result,FAIL\nErrors,0", "fail"),
                               ("Warning: reference check not passed\n2", "incomplete")):
            with self.subTest(facts):
                self.check(facts + "\n" + loss_table(), "loss", outcome)
        self.check("Cable ID,K1,Polarity,B\nWavelength,1310,Operator,Kim\n\n" + loss_table(), "loss", "pass")

    def test_light_in_milliwatts_is_never_taken_for_dbm(self):
        table = given("links/ports-milliwatts.csv")
        self.assertIn("rx_power_lane_2", self.check(table, "counters", "incomplete")["unread"])
        self.assertEqual(self.attach(table, "--map", "Light is in mW=rx_power_lane_0")["outcome"], "fail")
        self.check(table.replace("rx_power_lane_2", "rx_power_lane_2 (mW)"), "counters", "fail")
        self.check(table.replace("0.04", "1.04"), "counters", "pass")

    def test_lanes_count_from_zero_and_stand_in_any_section(self):
        self.start()
        for name, lanes, bad, good in (("ethtool-channel-zero.txt", [-40, -0.46, -0.71, -0.36], "0.0001 mW / -40.00", "0.9000 mW / -0.46"),
                                       ("mlx-cable-ddm.txt", [0.5, -21, 0.4, 0.6], "-21.000", "0.300")):
            with self.subTest(name):
                self.assertEqual(self.device.one("read", INPUTS / "links" / name)["rx_dbm"], lanes)
                self.check(INPUTS / "links" / name, "counters", "fail", "--end", "A", to="K1")
                self.check(given("links/" + name).replace(bad, good), "counters", "incomplete", "--end", "A", to="K1")
                self.assertFalse(self.kinds("counters") & {"dark_lane", "weak_lane", "unread"})

    def test_other_tools_files_are_read(self):
        for name in ("amber.csv", "ethtool-json.json", "switch-dom-table.txt", "ibnetdiscover-p.txt"):
            with self.subTest(name):
                self.check(INPUTS / "links" / name, "counters", "fail", "--end", "A", to="K1")

    def test_ethtools_json_is_held_to_the_modules_own_limit_for_light_sent(self):
        sound = given("links/ethtool-json.json").replace("0.0001", "0.9")
        for least_mw, outcome in ((0.5, "incomplete"), (1.5, "fail")):
            limit = f'"laser_output_power": {{"low_warning_threshold": {least_mw}}}, "laser_rx_power"'
            self.check(sound.replace('"laser_rx_power"', limit), "counters", outcome, "--end", "A", to="K1")

    def test_an_unknown_measurement_is_named_until_it_is_dismissed_once_for_its_layout(self):
        for test, table, other in (("loss", loss_table(Zorp=4.8), loss_table(db=0.5, Zorp=3.1)),
                                   ("counters", port_table(*HOURS, Zorp=4.8), port_table("2026-06-01 12:00", Zorp=3.1))):
            with self.subTest(test):
                file = self.check(table, test, "incomplete")
                self.assertEqual((file["unread"], file["judged"]), (["Zorp"], True))
                self.assertIn("Zorp", self.result(test)["text"])
                self.assertEqual(self.attach(table)["exit"], 3)
                self.assertEqual(self.attach(table, "--dismiss", "Zorp")["exit"], 0)
                self.assertEqual((self.attach(other)["unread"], self.outcome(test)), ([], "pass"))

    def test_an_unknown_measurement_that_is_mapped_is_judged(self):
        self.check(loss_table(Zorp=4.8), "loss", "incomplete")
        self.assertEqual(self.attach(loss_table(Zorp=4.8), "--map", "Loss from B=Zorp")["outcome"], "fail")

    def test_a_file_that_passes_does_not_hide_one_that_was_not_understood(self):
        self.check(loss_table(Zorp=4.8), "loss", "incomplete")
        self.attach(loss_table(db=0.5))
        self.assertEqual(self.outcome("loss"), "incomplete")

    def test_ordinary_columns_need_no_mapping(self):
        extras = {"Operator": "Kim", "Notes": "row 7", "Temperature (C)": 23.5, "Project": 4711, "Serial number": 100234, "Result": "PASS"}
        self.check(loss_table(**extras, **{"Margin (dB)": 1.2, "Limit (dB)": 1.6, "Length (m)": 60.2}), "loss", "pass")
        self.check(port_table(*HOURS, **extras, **{"Rx bytes": 81723311, "MTU": 9216, "Voltage": 3.3}), "counters", "pass")

    def test_the_testers_own_verdict_is_never_overruled(self):
        for column, bad, good in (("Result", "FAIL", "PASS"), ("Status", "Marginal", "OK"), ("Margin (dB)", -0.1, 0.1),
                                  ("Limit (dB)", 0.3, 0.5)):
            with self.subTest(column):
                self.check(loss_table(**{column: bad}), "loss", "fail")
                self.assertEqual(self.kinds("loss"), {"tester_fails"})
                self.check(loss_table(**{column: good}), "loss", "pass")
        self.check(loss_table(Result="FAIL"), "loss", "fail", "--dismiss", "Result")
        self.start(given("schedules/hall-cutsheet.csv"), "budget_sm=3", "lit_mpo12=1-4,9-12")
        self.attach(INPUTS / "links/loss-tester-says-fail.csv")
        self.assertEqual([self.outcome("loss", it) for it in ("CMP-0001", "CMP-0005")], ["pass", "fail"])

    def test_no_mapping_overrules_the_testers_verdict(self):
        self.check(loss_table(Result="FAIL"), "loss", "fail", "--map", "Instrument=Result")
        self.check(loss_table(Evaluation="Not OK"), "loss", "fail", "--dismiss", "Evaluation")
        self.check(loss_table(Result="PASS"), "loss", "pass", "--map", "Instrument=Result")

    def test_bad_news_above_or_below_the_rows_is_no_pass(self):
        bad = ("Cable K1 - FAILED", "Pass: 7 Fail: 1", "Fibers failed,1", "Headroom,-0.4 dB", "Worst loss (dB),5.2", "Loss Limit (dB),0.3",
               "Warning: reference is older than 24 h", "Polarity,A")
        good = ("Pass: 8 Fail: 0", "Pass/Fail criteria,TIA", "Headroom,0.4 dB", "Worst loss (dB),0.4", "Loss Limit (dB),1.5", "Polarity,B")
        for line in bad + good:
            for table in (f"{line}\n\n{loss_table()}", f"{loss_table()}\n{line}\n"):
                with self.subTest(table):
                    self.start()
                    self.assertEqual(self.attach(table)["exit"] == 0, line in good)
        self.check("-E- Symbol BER exceeds threshold\n" + port_table(*HOURS), "counters", "incomplete")

    def test_a_later_row_of_the_other_direction_clears_nothing(self):
        for header, ends, outcome in (("End", "AB", "fail"), ("Dir", ("A-B", "B-A"), "fail"), ("Zorp", ("1.0", "2.0"), "fail"),
                                      ("End", "AA", "pass")):
            first = loss_table(db=5.2, Time=HOURS[0], **{header: ends[0]})
            self.check(first + loss_table(Time=HOURS[1], **{header: ends[1]}).split("\n", 1)[1], "loss", outcome)

    def test_a_lane_that_is_dead_both_ways_is_not_unused(self):
        for lanes, outcome in (((1, 1, -40, 1), "fail"), ((1, 1, 1, -40), "fail"), ((1, 1, 1, 1), "pass")):
            light = {f"{way} power {lane} (dBm)": dbm for way in ("Rx", "Tx") for lane, dbm in enumerate(lanes, 1)}
            self.check(port_table(*HOURS, **light), "counters", outcome)

    def test_a_whole_switchs_table_needs_no_further_step(self):
        extras = {"RX_OK": 8123, "RX_DRP": 0, "Runts": 0, "Giants": 0, "Rx bps": 1e9, "Main S/N": 2345678}
        table = port_table("Mon Jun  1 08:00:00 2026", "Mon Jun  1 10:00:00 2026", Speed="a-400G", **extras)
        self.check(table + table.splitlines()[1].replace("Ethernet", "Management").replace("spine", "oob") + "\n", "counters", "pass")

    def test_a_kept_report_that_says_fail_is_an_open_item(self):
        for verdict, items in (("FAIL", [("unread_file", "K1")]), ("PASS", [])):
            for report in (f"Cable ID,Pass/Fail\nK1,{verdict}\n", f"Report\nTest Summary: {verdict}\n"):
                self.start()
                self.attach(report, to="K1")
                self.assertEqual(self.whats(), items)

    def test_a_row_that_cannot_be_read_keeps_its_fiber_open(self):
        self.check(loss_table() + "K1,3,1310,4.8.1\n", "loss", "incomplete")
        self.check(loss_table() + "K1,,1310,4.8\n", "loss", "incomplete")
        self.check(loss_table() + "Average,,,0.4\n", "loss", "pass")

    def test_every_fiber_needs_the_wavelength_that_the_link_uses(self):
        twelve = range(1, 13)
        self.start(given("rules/plan.csv"))
        self.assertEqual(self.attach(loss_table("MM2", fibers=twelve, nm=1300))["exit"], 3)
        self.attach(loss_table("MM2", fibers=[1], nm=850))
        self.assertEqual((self.outcome("loss", "MM2"), self.kinds("loss", "MM2")), ("incomplete", {"other_wavelength"}))
        self.assertEqual(self.attach(loss_table("MM2", fibers=twelve, nm=850))["exit"], 0)
        self.start(given("rules/plan.csv"))
        self.attach(INPUTS / "rules/loss-1300-only.csv")
        self.assertNotEqual(self.outcome("loss", "MM2"), "pass")

    def test_an_incomplete_port_test_says_so(self):
        self.assertEqual(self.check(port_table(HOURS[0]), "counters", "incomplete")["outcome"], "incomplete")
        self.check(INPUTS / "links/ports-speed-with-width.csv", "counters", "pass")

    def test_a_counter_at_its_ceiling_passes_nothing(self):
        table = given("links/ports-counter-pegged.csv")
        self.check(table, "counters", "incomplete")
        self.assertIn("clear the counters", self.result("counters")["text"])
        self.check(table.replace("65535,255", "65,2"), "counters", "pass")

    def test_a_file_that_is_only_kept_says_so(self):
        self.start()
        for text in ("Ethernet1/1\n  Rx Power  -30.45 dBm --\n", "SW 11 1 0x01 4x NDR - SW 12 7 0x02 ( 'leaf8' - 'spine9' )\n"):
            file = self.attach(text, "--end", "A", to="K1")
            self.assertEqual((file["judged"], file["outcome"]), (False, None))
            self.assertIn("not judged", file["text"])
        self.assertTrue(self.attach(loss_table())["judged"])

    def test_a_kept_table_that_looks_like_a_test_is_an_open_item(self):
        self.start()
        table = "Cable ID,Fiber,Zorp\n" + "".join(f"K1,{it},4.8\n" for it in FIBERS)
        self.assertEqual((self.attach(table, to="K1")["exit"], self.whats()), (3, [("unread_file", "K1")]))
        self.assertEqual((self.attach(table, "--map", "Loss=Zorp", to="K1")["exit"], self.whats()), (1, []))

    def test_a_name_that_fits_two_ports_waits(self):
        self.start(PLAN.replace("Ethernet1/1", "1") + "K2,leaf1,2,spine1,2,MPO-8 APC,OS2,60,400\n")
        self.assertEqual(self.attach(given("rules/good-1.txt"), name="leaf1_1_2.txt")["status"], "waits")
        self.assertEqual(self.attach(given("rules/good-2.txt"), name="leaf1_1_later.txt")["cable"], "K1")


class PortTools(JobTest):
    def test_what_mlxlink_objects_to_is_no_pass(self):
        for name, kind in (("bad-signal", "tool_warns"), ("recoveries", "recoveries"), ("loopback", "loopback")):
            with self.subTest(name):
                self.start(PLAN, "needs_neighbor=no")
                for reading in "12":
                    self.attach(INPUTS / f"links/mlx-{name}" / reading)
                self.assertNotEqual(self.outcome("counters"), "pass")
                self.assertIn(kind, self.kinds("counters"))

    def test_two_healthy_readings_of_each_end_pass_in_one_go(self):
        self.start(PLAN, "needs_neighbor=no")
        files = [self.file(given(f"links/mlx-bad-signal/{reading}/K1-B.txt"), f"K1-{end}.txt")
                 for reading in "12" for end in "AB"]
        self.assertEqual([it["outcome"] for it in self.device.lines("attach", *files, "--by", "Kim")], ["pass"] * 4)

    def test_a_stuck_counter_says_what_to_do(self):
        self.start(given("rules/plan.csv"), "needs_neighbor=no")
        for cable, name, outcome in (("IB1", "stuck", "incomplete"), ("IB2", "good", "pass")):
            for end in "AB":
                for reading in "12":
                    self.attach(INPUTS / f"rules/{name}-{reading}.txt", "--end", end, to=cable)
            self.assertEqual(self.outcome("counters", cable), outcome)
        self.assertIn("clear the counters", self.result("counters", "IB1")["text"])


class Traces(JobTest):
    def judged(self, content, *words, cable="K1"):
        return self.attach(content, *words, name="trace.sor", to=cable)

    def test_the_far_connector_is_judged_like_the_near_one(self):
        self.start()
        self.assertEqual(self.judged(INPUTS / "links/otdr-far-connector.sor")["outcome"], "fail")
        self.assertLessEqual({"event_loss", "reflectance"}, self.kinds("otdr"))
        for words in ((), ("--tail", 50)):
            self.start(given("rules/plan.csv"))
            self.assertEqual(self.judged(INPUTS / "rules/far-connector-bad.sor", *words, cable="SM1")["outcome"], "fail")
            self.assertNotIn("length", self.kinds("otdr", "SM1"))
            self.assertEqual(self.judged(INPUTS / "rules/far-connector-good.sor", *words, cable="SM2")["outcome"], "pass")

    def test_open_glass_is_not_measured_and_does_not_fail(self):
        self.start()
        bare = {"nm": 1310, "fiber": "1", "events": [[0, 0, -45], [100, 0.2, -62], [160, 0, -14]]}
        self.assertEqual(self.judged(trace(**bare), "--launch", 100)["outcome"], "incomplete")
        self.assertEqual(self.kinds("otdr"), {"far_end_not_measured"})
        self.assertEqual(self.judged(trace(**bare, total_db=0.3), "--launch", 100, "--end", "B")["outcome"], "pass")

    def test_a_trace_with_no_connector_is_incomplete(self):
        self.start()
        self.assertEqual(self.judged(trace(nm=1310, events=[[60, 0, -14]]))["outcome"], "incomplete")
        self.assertEqual(self.kinds("otdr"), {"no_connector"})

    def test_a_trace_at_another_wavelength_is_incomplete(self):
        self.start(given("rules/plan.csv"))
        self.assertEqual(self.judged(INPUTS / "rules/at-1550.sor", "--tail", 50, cable="SM1")["outcome"], "incomplete")
        self.assertEqual(self.kinds("otdr", "SM1"), {"other_wavelength"})
        self.assertEqual(self.judged(INPUTS / "rules/far-connector-good.sor", cable="SM1")["outcome"], "pass")


if __name__ == "__main__":
    unittest.main()
