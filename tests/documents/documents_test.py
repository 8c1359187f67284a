#!/usr/bin/python3
"""The target level, the job's details, and what the summary, the certificates and the workbook say."""
import datetime
import re
import unittest
import zoneinfo
from pathlib import Path

import openpyxl
from contract import CUTSHEET, DETAILS, LONG, LONG_LABEL, LONG_NAME, ContractTest
from job import PIN, trace
from reading import FAIL_RED, keep, pages_of, paper_of, pictures_in, share_in_red, sheets_of, table, words_of
from rig import pick, schedule

HASH = r"[0-9a-f]{16}|([0-9a-f]{4}-){4}"


class TargetLevel(ContractTest):
    def installed(self, *settings):
        self.start(schedule(2), *settings, lead=True)
        for cable in ("C1", "C2"):
            self.install_lc(cable)

    def test_a_package_is_final_once_the_target_level_is_signed_and_says_which(self):
        self.installed("target_level=L3")
        self.sign("L2")
        self.assertEqual(self.package()["status"], "DRAFT: links that are not signed at L3: 2. Links: 0 at L3, 0 as exceptions")
        self.assertTrue(all("DRAFT" in it for it in pages_of(self.out / "summary.pdf")))
        self.sign("L3")
        self.assertEqual(pick(self.package("--certificates"), "draft", "target_level", "status"),
                         [False, "L3", "Final: signed at L3, with all its evidence. Links: 2 at L3, 0 as exceptions"])
        self.assertIn("Final at level L3 installed", pages_of(self.out / "summary.pdf")[0])
        self.assertNotIn("DRAFT", "".join(map(words_of, self.out.rglob("*.pdf"))) + (self.out / "index.html").read_text())
        self.assertIn("signed at L3", self.device.one("verify", self.out)["status"])
        self.policy("target_level=L4")
        self.assertTrue(self.package()["draft"])

    def test_the_target_is_l5_unless_it_is_set_and_a_higher_signature_includes_it(self):
        self.installed()
        self.sign("L4", "--except-rest", "Not in the contract")
        self.assertEqual(pick(self.package(), "draft", "target_level"), [True, "L5"])
        self.policy("target_level=L3", "customer=Mesa")
        self.assertEqual(self.package()["status"], "Final: signed at L3, with all its evidence. Links: 2 at L3, 0 as exceptions")

    def test_a_test_that_failed_above_the_target_is_never_final_unseen(self):
        self.installed()
        self.type_in("loss", "1=4.5", cable="C2")
        self.sign("L3")
        self.policy("target_level=L3")
        self.assertTrue(self.package()["draft"])
        self.assertIn("C2", self.device.refusal("sign", "L3", "--by", "Lee", **PIN))
        self.sign("L3", "--except", "C2=To be replaced")
        self.assertEqual(self.package()["status"], "Final: signed at L3, with all its evidence. Links: 1 at L3, 1 as exceptions")
        self.assertEqual([it["result"] for it in table(self.out, "acceptance")], ["PASS", "FAIL"])
        self.assertRegex(pages_of(self.out / "summary.pdf")[0], r"C2 FAIL Loss: Fiber 1 over budget.* To be replaced")
        self.assertGreater(share_in_red(self.certificate("C2")), 0.01)
        self.assertEqual(share_in_red(self.certificate("C1")), 0)

    def test_an_open_item_keeps_a_link_from_a_plain_pass(self):
        self.installed("target_level=L3")
        self.device.one("unplug", "C1", "--end", "A", "--by", "Kim")
        self.device.inspect("C1")
        self.device.one("check", "C1", "--end", "A", "--port-label", "S2 1", "--by", "Kim", status=(1,))
        self.device.one("mate", "C1", "--end", "A", "--by", "Kim")
        self.package()
        self.assertEqual(pick(table(self.out, "acceptance")[0], "result", "reason"), ["INCOMPLETE", "Open item: Wrong port"])
        self.sign("L3", "--except-rest", "Seen in the right port")
        self.assertFalse(self.package()["draft"])
        self.assertEqual(table(self.out, "acceptance")[0]["result"], "PASS BY EXCEPTION")
        self.assertIn("Resolution:Seenintherightport", words_of(self.certificate("C1")))

    def test_bad_details_are_refused_and_change_nothing(self):
        self.start(schedule(1), "contract=A=7", "time_zone=america/new york", "paper=letter")
        before = self.device.one("policy")
        self.assertEqual(pick(before, "contract", "time_zone", "paper"), ["A=7", "America/New_York", "Letter"])
        for words, cause in ((["target_level=L1"], "L2, L3"), (["time_zone=CST"], "America/Chicago"), (["paper=A3"], "Letter"),
                             (["due_on=2027-02-30"], "no date"), (["site=" + "x" * 201], "200 bytes"), (["site=a\nb"], "one line"),
                             (["--logo", self.file("<svg/>", "logo.svg")], "logo.svg: not a JPEG")):
            self.assertIn(cause, self.device.refusal("policy", "customer=Mesa", *words, "--by", "Lee", **PIN))
        self.assertEqual(self.device.one("policy"), before)
        for words, cause in ((["report", self.folder / "r", "--day", "1.3.2027"], "no date"),
                             (["report", self.folder / "r", "--day", "2999-01-01"], "has not begun"),
                             (["certificate", self.folder / "r", "X9"], "no cable 'X9'"),
                             (["certificate", self.folder / "r", "--cabinet", "R77"], "no such cabinet"),
                             (["certificate", self.folder / "r.pdf"], "name a folder")):
            self.assertIn(cause, self.device.refusal(*words))
        self.assertEqual(list(self.folder.glob("r*")), [])


class Documents(ContractTest):
    def test_a_certificate_shows_every_fiber_against_its_limits_on_one_page(self):
        self.start_contract(CUTSHEET.replace(" 8F", ""), DETAILS, "target_level=L4", "paper=Letter", "time_zone=America/Phoenix")
        self.install_mpo("CMP-0001", (1, 2))
        self.validate("CMP-0001", (("dh1-a01-gb200-ct01", "OSFP1"), ("dh1-n01-ibleaf01", "1/1")), 15)
        losses = dict(zip((1, 2, 3, 4, 9, 10, 11, 12), (0.31, 0.28, 0.44, 0.35, 0.52, 0.27, 0.39, 0.33)))
        self.type_in("loss", *[f"{fiber}={db}" for fiber, db in losses.items()], "--instrument", "Meter PM-12", cable="CMP-0001")
        self.install_mpo("CMP-0002", (3, 4), spots=(0, 1))
        self.sign("L4", "--cabinet", "A01", "--except-rest", "Next week")

        passed = self.certificate("CMP-0001")
        keep(passed, "certificate")
        (page,) = pages_of(passed)
        for text in ("PASS", "A01 · U11 · dh1-a01-gb200-ct01 · OSFP1", "N01 · U40 · dh1-n01-ibleaf01 · 1/1", "Kim Ortiz", "Scope 3",
                     "Meter PM-12", "Reflectance", "Ann Berg", " ".join(map(str, losses.values())), "limit of 1.51"):
            self.assertIn(text, page)
        self.assertEqual(page.count("B, defects at most 5 from 2 µm, none over 5 µm"), 2)
        self.assertEqual(len(re.findall(r"\b\d+ PASS", page)), 24)
        self.assertEqual(len(pictures_in(passed)), 24 + 1)
        self.assertNotRegex(page, "missing|Workload|Factory|DRAFT")

        failed = self.certificate("CMP-0002")
        keep(failed, "certificate-fail")
        self.assertRegex(pages_of(failed)[0], r"Fiber \d+: [\d.]+ µm defect in zone A")
        self.assertRegex(pages_of(failed)[0], r"A, defects none( 0){6} 1( 0){5} \d\.\d µm")
        self.assertRegex(pages_of(failed)[0], r"Loss Not tested")

        for name, cable in (("copper", "DAC-0001"), ("duplex", "STO-0001"), ("splitter", "SPL-0001"), ("panels", "PCB-0001")):
            keep(self.certificate(cable), "certificate-" + name)
        self.assertNotRegex(pages_of(self.certificate("DAC-0001"))[0], "Loss|OTDR|inspected")
        path = re.findall(r"^ ?(\S+ [AB]) DH1", pages_of(self.certificate("PCB-0001"))[0], re.MULTILINE)
        self.assertEqual([it[:3] for it in path], ["PCA", "PCA", "TRK", "TRK", "PCB", "PCB"])

        self.package()
        keep(self.out / "summary.pdf", "summary")
        self.assertRegex("".join(pages_of(self.out / "summary.pdf")), r"Inspection Scope 3 \d{4}-\d\d-\d\d 2\n")

    def pages_with_trace(self, events):
        self.start(schedule(1))
        self.attach(trace(cable="C1", nm=850, events=events), "--launch", 100, "--tail", 50, name="C1.sor", to="C1")
        return pages_of(self.certificate("C1"))

    def test_a_certificate_lists_a_failing_connector_that_lies_short_of_the_cords_stated_length(self):
        (page,) = self.pages_with_trace([[0, 0, -45], [98, 1.23, -62], [105, 0.15, -60], [155, 0, -14]])
        self.assertIn("2 0.0 1.23 -62.0", page)

    def test_a_traces_plot_stays_on_its_page_when_the_events_run_on_to_the_next(self):
        pages = self.pages_with_trace([[0, 0, -45], *([100 + it, 0.01, -60] for it in range(80)), [229, 0, -14]])
        self.assertEqual([bool(re.search(r"\b50 m +100 m", it)) for it in pages], [True, False])

    def test_the_return_sheet_lists_a_trunk_and_a_twin_module_once_each_time(self):
        self.start("Cable ID,Link ID,A Device,A Port,B Device,B Port,Connector,Fiber\n"
                   "T1,S1,PP-1,1,PP-2,1,LC simplex,OM4\nT1,S2,PP-1,2,PP-2,2,LC simplex,OM4\n"
                   "M1,,leaf,J01-A,n1,p1,MPO-12/APC,OS2\nM2,,leaf,J01-B,n2,p1,MPO-12/APC,OS2\n")
        for number in (1, 2):
            self.device.lines("replace", "T1", "--serial", f"SN{number}", "--by", "Kim")
            self.device.lines("replace", "M1", "--part", "module", "--end", "A", "--serial", f"MOD{number}", "--by", "Kim")
        self.package("--returns")
        self.assertEqual("".join(pages_of(self.out / "returns.pdf")).count("Why it goes back"), 4)

    def test_a_cabinets_pdf_has_the_certificate_of_each_link_that_reaches_it(self):
        self.start(schedule(4))
        self.install_lc("C1")
        pages = pages_of(self.device.one("certificate", self.folder / "r1.pdf", "--cabinet", "R1")["file"])
        self.assertEqual([re.findall(r"\bC\d\b", it)[0] for it in pages[1:]], ["C1", "C4"])
        self.assertEqual([Path(it["file"]).name for it in self.device.lines("certificate", self.folder / "all")],
                         [f"Certificates A R{it}.pdf" for it in (0, 1, 2, 9)])
        self.package("--cabinet-certificates")
        self.assertEqual([len(pages_of(it)) - 1 for it in sorted(self.out.glob("cabinets/*"))], [1, 2, 1, 4])

    def test_every_document_has_the_letterhead_the_paper_and_the_sites_time(self):
        plan = schedule(3).replace("C1,A,R1,S1", f"{LONG_LABEL},A,机柜/Шкаф-1,{'сервер-' * 12}")
        self.start_contract(plan, LONG, "target_level=L3", "paper=Letter", "time_zone=Asia/Kathmandu", "due_on=2020-01-01")
        self.install_lc(LONG_LABEL, by=LONG_NAME)
        self.device.hold("C2")
        self.device.one("decide", "replace", "C2", "--end", "A", "--by", "Lee", **PIN)
        self.device.one("note", "C3", "--end", "B", "--topic", "skip", "机柜门锁着 " + "нет ключа " * 9, "--by", LONG_NAME)
        self.sign("L3", "--except-rest", "Будет заменён на следующей неделе, 下周更换", signer=LONG_NAME)
        self.package("--returns")
        report, workbook = self.device.one("report", self.folder / "daily")["files"]
        pdfs = {"summary": self.out / "summary.pdf", "returns": self.out / "returns.pdf", "daily": report,
                "certificate": self.certificate(LONG_LABEL),
                "cabinet": self.device.one("certificate", self.folder / "cabinet", "--cabinet", "机柜/Шкаф-1")["file"]}
        for name, pdf in pdfs.items():
            keep(pdf, name + "-long")
            for text in (*LONG.values(), "Asia/Kathmandu"):
                self.assertIn(text.replace(" ", ""), words_of(pdf), name)
            self.assertEqual((paper_of(pdf), pictures_in(pdf)[0]), ("letter", ["240", "240"]), name)
        for file in (workbook, self.out / "handover.xlsx"):
            sheet = openpyxl.load_workbook(file).active
            self.assertTrue(all(it in sheet["A3"].value for it in LONG.values()))

        utc = next(it for it in table(self.out, "endpoints") if it["cable"] == LONG_LABEL)["inspected_at"]
        local = datetime.datetime.fromisoformat(utc).astimezone(zoneinfo.ZoneInfo("Asia/Kathmandu")).strftime("%Y-%m-%d %H:%M")
        self.assertIn(local.replace(" ", ""), words_of(pdfs["certificate"]))
        self.assertIn(local, [it["Inspected at"] for it in sheets_of(self.out / "handover.xlsx")["Endpoints"]])
        self.assertIn(local, "".join(it.read_text() for it in self.out.glob("pages/*.html")))

        self.policy("paper=A4", "--logo", "none")
        plain = self.device.one("report", self.folder / "plain.pdf")["files"][0]
        self.assertEqual((paper_of(plain), pictures_in(plain)), ("A4", []))

    def test_the_summary_and_the_workbook_open_on_the_results(self):
        self.start_contract(schedule(60).replace("C59,", "FAILOVER-1,"), DETAILS, "target_level=L3")
        self.install_lc("C1")
        self.type_in("loss", "1=0.4", cable="C1")
        self.device.inspect("C56", "B", spots=1)
        self.sign("L3", "--except-rest", "Later")
        self.package()
        first, *middle, last = pages_of(self.out / "summary.pdf")
        for text in ("The whole job", "Links: 60", "C56 FAIL End B: Failed", "L3 installed Ann Berg"):
            self.assertIn(text, first)
        self.assertNotRegex(first + "".join(middle), HASH)
        self.assertIn(self.device.one("verify")["jobs"][0]["root"], last)
        self.assertRegex("".join(middle) + last, r"C1 PASS L3 R1 · S1 · 1 R9 · LEAF · 1 \d\.\d\d")

        book = openpyxl.load_workbook(self.out / "handover.xlsx")
        red = {(sheet.title, row[0].value) for sheet in book for row in sheet.iter_rows(min_row=2)
               if any(str(it.fill.fgColor.rgb).endswith(FAIL_RED) for it in row[1:] if it.value)}
        self.assertEqual((book.active.title, red),
                         ("Results", {(it, "C56") for it in ("Results", "Exceptions", "Acceptance", "Endpoints")}))
        sheets = sheets_of(self.out / "handover.xlsx")
        self.assertEqual(pick(sheets["Results"][0], "Link", "Result", "From port", "To port"),
                         ["C56", "FAIL", "R2 · S56 · 1", "R9 · LEAF · 56"])
        self.assertEqual(pick(sheets["Acceptance"][0], "From port", "To port"), ["R0 · S3 · 1", "R9 · LEAF · 3"])


if __name__ == "__main__":
    unittest.main()
