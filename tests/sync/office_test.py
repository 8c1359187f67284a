#!/usr/bin/python3
"""The office in Chromium: from a cutsheet to the final package, and what the crew lead does on the way.

With FERRULE_EVERY_PICTURE set, each of the cutsheet's ferrules is drawn and graded, which takes minutes."""
import os
import subprocess
import unittest
import zipfile
from datetime import date, timedelta
from pathlib import Path

import openpyxl
from pages import LONG, PageTest
from rig import PASSWORD, Device, picture, schedule, upload
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import Select

CUTSHEET = Path(__file__).resolve().parents[1] / "passes/inputs/schedules/hall-cutsheet.csv"


def one_cable_of_each_link(device):
    return list({it["link"]: it["id"] for it in device.lines("cables")}.values())


def text_of(pdf):
    return " ".join(subprocess.check_output(["pdftotext", "-raw", pdf, "-"], text=True).split())


class Office(PageTest):
    def test_a_new_user_goes_from_the_cutsheet_to_a_final_package(self):
        self.sign_in()
        self.choose("[type=file]", CUTSHEET)
        self.see("139 links")
        self.fill_in(lead="Ada", lead_pin="1357")
        self.click("Save")
        self.see("Not started")
        self.look("home-new")

        self.click("customer and contract")
        self.fill_in(target_level="L3 installed", contractor="Northlight Fiber", customer="Mesa Compute", contract="PO 4471" + Keys.ENTER)
        self.see("Saved.")
        self.choose("[name=logo]", Device(self.folder / "desk").file(picture()))
        self.until(lambda: self.all(".logo"))
        self.look("job")
        self.click("Home")
        self.click("Invite the first handheld")
        self.fill_in(name="Handheld 1" + Keys.ENTER)
        self.see("ferrule enroll")
        handheld = Device(self.folder / "handheld")
        handheld.one("enroll", self.all("code")[0].text.split("'")[1])
        handheld.sync()
        self.click("Handover")
        self.see("would be a DRAFT")
        self.see("0 of 139 links pass at L3")
        self.look("handover-early")

        pictured = ("CMP-0001", "STO-0001")
        handheld.work([f"{it} {'pictured' if it in pictured or 'FERRULE_EVERY_PICTURE' in os.environ else 'quick'}"
                       for it in one_cable_of_each_link(handheld)])
        handheld.sync()
        self.click("Home")
        self.see("Every plug is done")
        self.click("Go to the handover")
        self.see("All 139 links pass at L3")
        self.click("Sign L3")
        self.see("139 of 139 links are ready for L3")
        self.click("Sign L3 installed for the whole job")
        self.see("Ready for a final package at L3")
        self.see("139 at L3, 0 as exceptions", ".badge.pass")
        self.fill_in(certificates="None")
        self.click("Make the package")
        self.see("Final", ".download .badge")
        self.look("handover-final")
        fingerprint = self.all(".fingerprint")[0].text
        with zipfile.ZipFile(self.download("Download")) as archive:
            archive.extractall(self.folder / "unpacked")
        (package,) = (self.folder / "unpacked").iterdir()
        self.assertEqual(package.name, "hall-cutsheet L3 final")
        checked = Device(self.folder / "customer").one("verify", package, "--trust", fingerprint)
        self.assertEqual((checked["ok"], checked["draft"], checked["problems"]), (True, False, []))
        self.assertEqual((package / "tables/exceptions.json").read_text().split(), ["[", "]"])
        self.assertIn("Mesa Compute", text_of(package / "summary.pdf"))

        self.assertIn("Northlight Fiber", text_of(self.download("Get the report")))
        self.fill_in(format="Workbook")
        self.assertTrue(openpyxl.load_workbook(self.download("Get the report")).sheetnames)
        self.open_page("cabinet?hall=DH1&cabinet=MDF1")
        self.click("Make its certificates")
        self.assertIn("MMC-0004", text_of(self.download("Download")))
        self.assertIn("MMC-0001", text_of(self.download("Labels")))
        self.all("a.port")[0].click()
        self.assertIn("PASS", text_of(self.download("Get its certificate")))
        handheld.one("note", "CMP-0001", "--end", "A", "--by", "Kim", "Dressed again")
        handheld.sync()
        self.click("Handover")
        self.see("1 link is not signed at L3")
        self.see("The job has changed since this was made")

    def open_a_late_job_with_a_bad_lot(self, cutsheet, customer):
        (handheld,) = self.crew(1, cutsheet)
        self.server.admin.ask("PUT", self.job + "/policy", {"settings": {"target_level": "L3", "due_on": str(date.today() - timedelta(2)),
                                                                         "customer": customer}})
        self.server.admin.ask("POST", self.job + "/people", {"name": LONG, "pin": "2468"})
        handheld.work([f"CMP-{it:04} {'dirty L2231' if it % 9 == 0 else 'quick L2207'}" for it in range(1, 65)])
        handheld.one("note", "STO-0001", "--end", "A", "--by", "Kim", "--topic", "skip", "No module", "--photo", handheld.file(picture()))
        handheld.hold("UPL-0001")
        handheld.sync()
        self.assertEqual([it["lot"] for it in handheld.lines("warnings", status=(1,))], ["L2231"])
        self.sign_in()
        self.see("Lot L2231 fails far more often")
        return handheld

    def test_the_home_page_and_the_site_of_a_job_with_ordinary_names(self):
        """The manual shows these two pictures."""
        self.open_a_late_job_with_a_bad_lot(CUTSHEET.read_text(), "Mesa Compute")
        self.see("Mesa Compute")
        self.see("1\nplug is blocked")
        self.look("home")
        self.click("Site")
        self.see("Row A")
        self.look("site")

    def test_a_bad_lot_is_named_and_held_and_work_is_handed_out(self):
        cutsheet = CUTSHEET.read_text().replace("dh1-a02-dgxb200-01", LONG).replace(",SP01,", ",机柜-Стойка-0123456789,")
        handheld = self.open_a_late_job_with_a_bad_lot(cutsheet, LONG)
        self.see("14 of 14 first inspections")
        self.see("days late", ".verdict")
        self.see("1\nplug waits for your decision")
        self.look("home-long")
        self.click("Site")
        self.see("Row A")
        self.look("site-long")
        for cabinet in ("A02", "N01"):
            self.open_page("cabinet?hall=DH1&cabinet=" + cabinet)
            self.see(cabinet, "h1")
            self.look("cabinet-" + cabinet)
        units = [int(it.text[1:]) for it in self.all(".device .unit")]
        self.assertEqual(units, sorted(units, reverse=True))
        self.assertEqual(len(self.all(".rack .port.mated")), 64)

        self.click("Home")
        self.click("plug is blocked")
        self.see("No module", "td")
        self.until(lambda: self.all(".photo")[0].get_property("naturalWidth"))
        for kind, name in (("Cabinets", "A02"), ("Devices", "gb200-ct18"), ("Bundles", "B-A01-R2")):
            Select(self.all("[aria-label='What to assign']")[0]).select_by_visible_text(kind)
            self.until(lambda: next((it for it in self.all(".ticks label") if name in it.text), None)).click()
            self.fill_in(person=LONG)
            self.click("Assign")
            self.see(name, "td")
        self.look("work")
        self.click("No longer blocked")
        self.see("Blocked: 0")
        self.click("Home")
        self.click("Hold the lot")
        self.confirm("every part of lot L2231")
        self.see("Lot L2231 is held")
        self.assertEqual(self.all(".warning"), [])
        self.click("Progress")
        self.see("The lot is held")
        self.look("progress-lots")
        handheld.sync()
        self.assertEqual((handheld.state("CMP-0009"), handheld.lines("blocked"), len(handheld.lines("assign"))), ("held", [], 3))
        self.assertTrue(handheld.one("warnings")["held"])

    def test_open_items_and_waiting_files_are_settled_in_place(self):
        (handheld,) = self.crew(1)
        admin = self.server.admin
        handheld.inspect("STRAY", spots=1)
        handheld.sync()
        admin.ask("POST", self.job + "/test-files", {"files": [
            upload("meter.csv", "Cable ID,Fiber,Wavelength,Loss (dB)\nX9,1,850,0.3\n"), upload(LONG + ".txt", "A delivery note")]})
        self.sign_in()
        self.click("3 open items are to be settled")
        self.see("Files that wait: 2")
        self.look("open")
        self.fill_in(cable="C77" + Keys.ENTER)
        self.see("has no cable 'C77'")
        self.fill_in(cable="C1" + Keys.ENTER)
        self.see("Passes, margin", ".done")
        self.click("Keep it")
        self.see("Files that wait: 0")
        self.fill_in(text="Scrapped" + Keys.ENTER)
        self.see("Scrapped", "td")
        self.click("Home")
        self.see("Nothing waits for you")

        self.click("Upload")
        self.fill_in(area="Hall A · R1")
        self.choose("section:has([name=area]) [type=file]", handheld.file("24 hours, no errors", ".txt"))
        self.see("for 2 links")
        self.click("Save")
        self.see("Saved: ")
        handheld.sync()
        self.assertEqual([it for it in range(1, 7) if "workload" in handheld.one("show", f"C{it}")["tests"]], [1, 4])
        self.assertEqual(len(admin.ask("POST", self.job + "/workload", upload("soak.txt", "48 hours"))["events"]), 6)
        attached = handheld.one("attach", handheld.file("72 hours", ".txt"), "--as", "workload", "--hall", "A", "--by", "Kim")
        self.assertEqual(len(attached["results"]), 6)
        self.assertEqual(handheld.one("sign", "L2", "--dry-run")["open"][0]["resolution"], "Scrapped")

        self.click("Sign-off")
        self.click("Show")
        self.fill_in(rest="Ordered again" + Keys.ENTER)
        self.click("7 exceptions")
        self.see("Scrapped", "td")
        self.see("Ordered again", "td")
        self.look("exceptions")
        cabinet = self.folder / "cabinet"
        self.server.one("handover", cabinet, "--cabinet", "R1")
        self.assertEqual(handheld.one("verify", cabinet)["problems"], [])

    def test_a_download_belongs_to_its_job_and_says_why_it_is_refused(self):
        (handheld,) = self.crew(1)
        admin = self.server.admin
        other = "/jobs/" + admin.ask("POST", "/jobs", upload("../Zone: B.csv", schedule()) | {"job_name": "../Зона: B"})["job_id"]
        admin.ask("PUT", self.job + "/accounts", {"name": "Vic", "password": PASSWORD, "role": "viewer"})
        viewer = self.server.sign_in("Vic")
        self.assertIn("R77", admin.ask("POST", other + "/downloads", {"what": "package", "cabinet": "R77"}, status=400)["error"])
        theirs = admin.ask("POST", other + "/downloads", {"what": "package"})["id"]
        ours = admin.ask("POST", self.job + "/downloads", {"what": "certificates", "cabinet": "R1"})["id"]
        self.until(lambda: viewer.get(self.job + "/downloads")["downloads"][0]["url"])
        self.assertEqual(admin.get(other + "/downloads")["downloads"][0]["name"], "---Зона- B DRAFT.zip")
        viewer.get(f"{self.job}/downloads/{theirs}", status=404)
        viewer.ask("DELETE", f"{self.job}/downloads/{ours}", status=403)
        for job, download in ((self.job, ours), (other, theirs)):
            self.assertEqual(admin.ask("DELETE", f"{job}/downloads/{download}")["downloads"], [])
        self.assertEqual(list(self.server.folder.glob("*/download")), [])


if __name__ == "__main__":
    unittest.main()
