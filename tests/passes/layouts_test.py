#!/usr/bin/python3
"""The designers' own schedules import unedited, however they were saved."""
import collections
import csv
import io
import unittest

import openpyxl
from job import INPUTS, JobTest
from rig import Device, pick, serials

SCHEDULES = INPUTS / "schedules"
HEADER = "Cable ID,A Device,A Port,B Device,B Port,Connector\n"

# For each file, its cables: the label, and each end's hall, cabinet, rack unit, device, port and connector.
RIGHT = {
    "cvt-ethernet.csv": ["n1:rail5/leaf1:swp1s0 |R1|2|n1|rail5|mpo12 |R9|11|leaf1|swp1s0|mpo12"],
    "cvt-infiniband.csv": ["n1:1/leaf1:1/1 |R1|28|n1|1|mpo12 |R9|30|leaf1|1/1|mpo12",
                           "n1:2/leaf1:1/2 |R1|28|n1|2|mpo12 |R9|30|leaf1|1/2|mpo12",
                           "n2:1/leaf1:2/1 |R1|24|n2|1|mpo12 |R9|30|leaf1|2/1|mpo12"],
    "cvt-unified.csv": ["n1:rail1/leaf1:swp1s0 |||n1|rail1|mpo12 |||leaf1|swp1s0|mpo12", "SH1 |||n1|rail2|mpo12 |||leaf1|swp1s1|mpo12"],
    "duplex-attempts.csv": ["STO-0001 |||sw1|swp1|lc |||cn01|eth2|lc", "STO-0002 |||sw1|swp2|lc |||cn02|eth2|lc",
                            *(f"STO-000{n} |||sw1|swp{n}|lc_duplex |||cn0{n}|eth2|lc_duplex" for n in (3, 4, 5)),
                            "V1 |||sw1|swp6|sn |||cn06|eth2|sn", "V2 |||sw1|swp7|mdc |||cn07|eth2|mdc"],
    "netbox-export.csv": ["N1 Hall A|R1||leaf1|swp1s0|mpo12 Hall A|R2||n1|eth0|mpo12",
                          "N2-L1 Hall A|R1||leaf1|swp2s1|mpo12 Hall A|R2||n1|eth1|mpo12",
                          "N2-L2 Hall A|R1||leaf1|swp2s0|mpo12 Hall A|R2||n1|eth2|mpo12",
                          "N3 Hall A|R1||leaf1|PSU1|power Hall A|R1||pdu1|Outlet 4|power",
                          "N4 Hall A|R1||leaf1|swp9|mpo12 ||||Termination A|mpo12"],
    "sched-both-directions.csv": ["leaf1:Ethernet1/spine1:Ethernet1 |||leaf1|Ethernet1|mpo12 |||spine1|Ethernet1|mpo12"],
    "sched-cabinet-dropped.csv": [f"Server 1:IB1/ibsw1:Port {n} |C0{n}|U3|Server 1|IB1|mpo12 |C09||ibsw1|Port {n}|mpo12" for n in (1, 2)],
    "sched-cable-column-is-type.csv": [f"leaf1:swp{n}/spine{n}:swp1 h2|014|40|leaf1|swp{n}|mpo12 h2|020|30|spine{n}|swp1|mpo12"
                                       for n in (1, 2, 3)],
    "sched-connector-spellings.csv": [f"{label} |||leaf1|swp{n}|{connector} |||spine1|swp{n}|{connector}"
                                      for label, n,
                                      connector in (("V1", 1, "mmc16"), ("V2", 3, "mpo8"), ("V3", 4, "mpo8"), ("M1", 2, "mpo12"))],
    "sched-duplex-refused.csv": ["D1 |||leaf1|swp1|lc_duplex |||spine1|swp1|lc_duplex", "M1 |||leaf1|swp2|mpo12 |||spine1|swp2|mpo12"],
    "sched-lc-to-lc.csv": ["D1 |||leaf1|swp1|lc_duplex |||spine1|swp1|lc_duplex"],
    "sched-ndt-fields-prefix.csv": ["ibsw1:Port 21/ibsw9:Port 1 |||ibsw1|Port 21|mpo12 |||ibsw9|Port 1|mpo12"],
    "sched-netbox-export-multi.csv": ["T1 Hall 2|R1||leaf1|swp1|mpo12 Hall 2|R2||gpu1|eth0|mpo12 Hall 2|R2||gpu2|eth1|mpo12",
                                      "leaf1:swp2/gpu3:eth0 Hall 2|R1||leaf1|swp2|mpo12 Hall 2|R2||gpu3|eth0|mpo12"],
    "sched-netbox-location.csv": ["F2 Hall 2|R1||leaf1|swp2|mpo12 Hall 2|R2||gpu3|eth0|mpo12"],
    "sched-node-peer.csv": [f"leaf1:Ethernet{n}/spine{n}:Ethernet1 |||leaf1|Ethernet{n}|mpo12 |||spine{n}|Ethernet1|mpo12" for n in (1, 2)],
    "sched-nvidia-ib-p2p.csv": [f"gpu1:{n}/ibsw{n}:1/1 |R11|22|gpu1|{n}|mpo12 |R20|{29 + n}|ibsw{n}|1/1|mpo12" for n in (1, 2)],
    "sched-nvidia-shuffle.csv": ["SH1-L1 |||gpu1|eth0|mpo12 |||leaf1|swp1s0|mpo12", "SH1-L2 |||gpu1|eth1|mpo12 |||leaf2|swp1s0|mpo12",
                                 "gpu2:eth0/leaf1:swp2s0 |||gpu2|eth0|mpo12 |||leaf1|swp2s0|mpo12"],
    "sched-power-console-rows.csv": ["F1 |||leaf1|swp1|mpo12 |||spine1|swp1|mpo12", "P1 |||leaf1|PSU1|power |||pdu1|7|power",
                                     "S1 |||leaf1|con0|console |||oob1|3|console"],
    "sched-side-notes.csv": [f"K{n} |||leaf1|{n}|mpo12 |||spine{n}|1|mpo12" for n in (1, 2)],
}


def as_text(rows, encoding, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def as_workbook(rows):
    """With whole numbers as numbers, as a spreadsheet takes them."""
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append([int(it) if it.isdigit() and not it.startswith("0") else it or None for it in row])
    book.save(file)
    return file.getvalue()


def saved_again(file):
    rows = list(csv.reader(io.StringIO(file.read_text())))
    width = max(map(len, rows))
    padded = [row + [""] * (width - len(row)) for row in rows]
    return [("semicolons.csv", as_text(padded, "utf-8-sig", delimiter=";")), ("unicode.txt", as_text(padded, "utf-16", delimiter="\t")),
            ("quoted.csv", as_text(rows, "cp1252", quoting=csv.QUOTE_ALL, lineterminator="\r")), ("book.xlsx", as_workbook(rows))]


class Layouts(JobTest):
    def take(self, file, *words):
        self.device = Device(self.folder / f"device{next(serials)}")
        return self.device.one("import", file, *words)

    def plan(self):
        fields = ("hall", "cabinet", "rack_unit", "device", "port", "connector")
        return [" ".join([it["id"], *("|".join(end[field] or "" for field in fields) for end in it["ends"].values())])
                for it in self.device.lines("cables")]

    def test_each_layout_gives_its_cables_however_it_was_saved(self):
        for name, right in RIGHT.items():
            for file in [SCHEDULES / name, *(self.file(content, way) for way, content in saved_again(SCHEDULES / name))]:
                with self.subTest(name=name, saved_as=file.name):
                    self.assertEqual((self.take(file)["left_out"], self.plan()), (0, right))

    def test_the_export_of_each_layout_changes_nothing(self):
        for name in [*RIGHT, "hall-cutsheet.csv"]:
            with self.subTest(name):
                self.take(SCHEDULES / name)
                self.device.run("export", self.folder / "export.csv")
                self.assertEqual(pick(self.device.one("import", self.folder / "export.csv"), "added", "changed", "removed", "left_out"),
                                 [0] * 4)

    def test_every_row_of_the_cutsheet_comes_in(self):
        cutsheet = SCHEDULES / "hall-cutsheet.csv"
        self.assertEqual(pick(self.take(cutsheet), "links", "cables", "left_out", "problems", "questions"), [139, 147, 0, [], []])
        cables = self.device.lines("cables")
        # A splitter's two rows are one cable with three ends.
        self.assertEqual(sum(len(it["ends"]) - 1 for it in cables), 151)
        self.assertEqual(collections.Counter((it["ends"]["A"]["connector"], it["ends"]["A"]["ferrules"]) for it in cables), {
            ("mpo8", 1): 112, ("mpo12", 1): 16, ("lc_duplex", 2): 6, ("mmc16", 1): 4, ("dac", 0): 4, ("copper", 0): 4, ("aoc", 0): 1})
        self.assertEqual([pick(it, "leg", "spare") for it in sorted(self.device.lines("show", "TRK-0001"), key=lambda it: it["leg"])],
                         [[leg, leg > 4] for leg in range(1, 13)])
        self.assertEqual(pick(self.device.one("show", "CMP-0001"), "details", "fibers_in_use"), [
            {"Bundle": "B-A01-R1", "Network": "Compute IB", "Part number": "MFP7E30-N015"}, [1, 2, 3, 4, 9, 10, 11, 12]])
        self.assertEqual({it["cable"] for it in self.device.lines("search", "uplink")}, {"UPL-0001", "UPL-0002"})
        self.assertIn({"column": "Network", "value": "OOB", "plugs": 8, "done": 0}, self.device.lines("progress", "--per", "network"))
        for way, content in saved_again(cutsheet):
            with self.subTest(way):
                self.assertEqual(self.device.one("import", self.file(content, way))["unchanged"], 147)

    def test_no_cable_above_a_second_header_is_dropped(self):
        first, second = "K1,l1,1,s1,1,MPO-12\nK2,l1,2,s1,2,MPO-12\n", "K3,l2,1,s1,3,MPO-12"
        for title in ("Hall 2", "二号机房", "Зал два"):
            with self.subTest(title):
                self.start(f"{HEADER}{first}{title}\n{HEADER}{second}\n")
                self.assertEqual([it["id"] for it in self.device.lines("cables")], ["K1", "K2", "K3"])
        device = Device(self.folder / "other")
        file = device.file(f"{HEADER}{first}Hall 2\n{HEADER.strip()},Length\n{second},5\n", ".csv")
        self.assertIn("row 5: row 1 is the header of another table", device.refusal("import", file))
        self.assertEqual(device.one("import", file, "--header-row", "5")["links"], 1)

    def test_cables_above_the_only_known_header_are_never_dropped(self):
        first, second = "K1,l1,1,s1,1,MPO-12\nK2,l1,2,s1,2,MPO-12\n", "K3,l2,1,s1,3,MPO-12\n"
        for row, top in enumerate(("", "线缆,甲设备,甲端口,乙设备,乙端口,接头\n"), 1):
            with self.subTest(top):
                device = Device(self.folder / f"above{row}")
                file = device.file(top + first + HEADER + second, ".csv")
                self.assertIn(f"row {row} looks like a row of the table", device.refusal("import", file))
        for top in ("Project 7,Hall 2\nRevision,3,Date,2026-05-01", "Hall 2,Row 4,,Rev 3", "1,2,3,4,5,6",
                    "Schedule DC1,Unnamed: 1,Unnamed: 2,Unnamed: 3,Unnamed: 4,Unnamed: 5", ",".join(f"Column{it}" for it in range(1, 7))):
            with self.subTest(top):
                self.start(f"{top}\n{HEADER}{first}")
                self.assertEqual([it["id"] for it in self.device.lines("cables")], ["K1", "K2"])

    def test_a_workbook_is_read_as_it_shows(self):
        report = self.take(SCHEDULES / "formats.xlsx")
        self.assertEqual([it["id"] for it in self.device.lines("cables")], ["C-10-01", "001-002", "00000-1003", "HIDDEN", "STRUCK"])
        self.assertEqual(([it["row"] for it in report["problems"] if "hidden" in it["message"]], report["questions"][0]["id"]),
                         ([5], "struck_out"))
        self.assertEqual(self.device.one("import", SCHEDULES / "formats.xlsx", "--answer", "struck_out=no_cables")["removed"], 1)
        self.take(SCHEDULES / "port-1.10.xlsx")
        self.assertEqual(self.device.one("show", "C2")["ends"]["B"]["port"], "2.10")

    def test_rows_that_are_left_out_are_grouped_by_cause_and_can_be_settled(self):
        file = SCHEDULES / "rows-left-out.csv"
        report = self.take(file)
        self.assertEqual([(it["id"], [row["row"] for row in it["rows"]]) for it in report["questions"]],
                         [("missing_end", [4]), ("repeated_id", [5])])
        self.assertEqual([what for what, _ in self.whats()], ["left_out_row"] * 2)
        settled = self.device.one("import", file, "--answer", "missing_end=bring_in", "--answer", "repeated_id=separate")
        self.assertEqual((pick(settled, "cables", "left_out"), self.whats()), ([4, 0], []))
        self.assertIn("is not one of", self.device.refusal("import", file, "--answer", "repeated_id=maybe"))

    def test_the_answer_about_a_spelling_holds_for_the_next_issue(self):
        rows = "K1,leaf1,1,spine1,1,Blue-X\nK2,leaf1,2,spine1,2,LC\n"
        report = self.take(self.file(HEADER + rows), "--answer", "connector:bluex=mmc24", "--answer", "lc=duplex")
        self.assertEqual(report["left_out"], 0)
        self.device.one("import", self.file(HEADER + rows + "K3,leaf1,3,spine1,3,Blue-X\nK4,leaf1,4,spine1,4,LC\n"))
        self.assertEqual([it["ends"]["B"]["connector"] for it in self.device.lines("cables")], ["mmc24", "lc_duplex"] * 2)

    def test_a_bare_lc_keeps_one_ferrule_and_is_reported_and_a_stored_end_stays(self):
        file = self.file(HEADER + "K1,leaf1,1,spine1,1,LC\n")
        report = self.take(file)
        self.assertIn("taken to have one ferrule", report["problems"][0]["message"])
        self.assertEqual(pick(report["questions"][0], "id", "must_be_answered"), ["lc", True])
        self.install("K1")
        again = self.device.one("import", file)
        self.assertEqual((again["unchanged"], again["questions"][0]["must_be_answered"], self.device.state("K1")), (1, False, "mated"))

    def test_a_repeated_id_is_a_trunk_only_between_the_same_two_panels(self):
        legs = "".join(f"T1,PP-1,{n},PP-2,{n},MPO-12\n" for n in (1, 2))
        report = self.take(self.file(HEADER + legs + "T1,PP-1,3,PP-3,3,MPO-12\nK1,leaf1,1,spine1,1,MPO-12\nK1,leaf1,2,spine1,2,MPO-12\n"))
        self.assertEqual([it["id"] for it in self.device.lines("cables")], ["T1-L1", "T1-L2", "K1"])
        self.assertEqual([row["row"] for row in report["questions"][0]["rows"]], [4, 6])


if __name__ == "__main__":
    unittest.main()
