#!/usr/bin/python3
"""The pages in Chromium, as each role uses them."""
import subprocess
import unittest
from pathlib import Path

from pages import PageTest
from rig import BUILD, PASSWORD, Device, picture, schedule, upload
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import Select

MARKUP = "<img src=x onerror=alert(1)><b>&amp;"


class Pages(PageTest):
    def inspect(self, device, cable, spots, seed, end="A"):
        device.clean(cable, end)
        device.inspect(cable, end, spots, content=picture(spots, connector="mpo12", seed=seed))

    def test_an_administrator_sees_that_the_backup_has_failed(self):
        (self.folder / "disk").write_text("A file stands in for a disk that is not mounted.")
        self.server.stop()
        self.server.start("--backup", self.folder / "disk/backup")
        self.until(lambda: self.server.admin.get("/backup")["warning"])
        self.sign_in()
        self.see("The server's last backup failed", ".alert")
        self.look("backup-failed")

    def test_the_crew_lead_reviews_by_keyboard_and_the_devices_learn_of_it(self):
        first, second = self.crew(text=schedule(connector="MPO-12/UPC"))
        for spots in (3, 2, 1):
            self.inspect(first, "C3", spots, 1)
        self.inspect(first, "C1", 0, 2)
        self.inspect(second, "C1", 1, 2)
        self.inspect(first, "C2", 0, 3)
        self.inspect(second, "C5", 0, 3)
        self.sync_all([first, second])
        self.sign_in(password="not the password")
        self.see("wrong name or password")
        self.look("sign-in")
        self.fill_in(password=PASSWORD + Keys.ENTER)
        self.click("3 plugs wait for your decision")
        self.see("Waiting: 3")
        self.see("C3 end A", "h1")
        self.assertEqual(len(self.all(".attempts svg")), 3)
        self.see("Stayed: fiber 7")
        self.see("Gone: fiber 7")
        self.until(lambda: self.all(".attempts image[width]"))
        self.look("review")

        def sides():
            return [float(it.get_dom_attribute("viewBox").split()[2]) for it in self.all(".attempts svg")]

        before = sides()
        self.press("+o")
        self.assertEqual([round(one / other, 1) for one, other in zip(before, sides())], [1.5] * 3)
        self.assertEqual({it.value_of_css_property("display") for it in self.all(".overlay")}, {"none"})
        self.look("review-zoomed")
        self.press("e")
        self.see("Why is it accepted?")
        self.press("Harmless" + Keys.ENTER)
        self.see("Not done: ")
        self.see("Waiting: 3")
        self.press("r")
        self.see("C1 end A", "h1")
        self.assertEqual(sorted(it.text[3:] for it in self.all("figcaption .badge")), ["FAIL", "PASS"])
        self.look("review-conflict")
        self.press(Keys.CONTROL + "c")
        self.press("j")
        self.see("Looks like the plug of C2 end A")
        self.press("k")
        self.see("C1 end A", "h1")
        self.pause()
        self.press("c")
        self.see("C5 end A", "h1")
        self.pause()
        self.click("Clean again")
        self.confirm("takes its pass away")
        self.see("Nothing waits for review")
        self.click("Rework: 3")
        self.see("Rework", "h1")
        self.look("rework")

        second.sync()
        self.assertEqual(second.one("show", "C3")["ends"]["A"]["concern"], "replace")
        self.assertEqual([(it["cable"], it["rework"]) for it in second.lines("queue")], [("C3", True), ("C1", True), ("C5", True)])
        self.assertEqual((second.state("C5"), second.one("show", "C5")["events"][-1]["by"]), ("todo", "Ada"))

    def test_the_crew_lead_gives_a_swap_to_somebody(self):
        (device,) = self.crew(1, "Cable ID,A Device,A Port,B Device,B Port,Connector\n" +
                              "".join(f"C{it},node{it},eth1,leaf1,swp{it},MPO-12\n" for it in (1, 2)))
        table = "Device,Port,Peer device,Peer port\nleaf1,swp1,node2,eth1\nleaf1,swp2,node1,eth1\n"
        device.lines("attach", device.file(table, ".csv"), "--by", "Kim", status=(1,))
        device.sync()
        self.sign_in()
        self.click("miswiring is to be put right")
        self.see("Swap the plugs in leaf1 swp1 and leaf1 swp2")
        self.all("td select")[0].send_keys("Lee")
        self.see("For Lee: Swap")
        self.look("rework-swap")
        device.sync()
        self.assertEqual({it["owner"] for it in device.lines("queue")}, {"Lee"})

    def test_a_viewer_goes_from_the_site_to_a_link_and_can_change_nothing(self):
        (device,) = self.crew(1, schedule(40).replace(",A,R2,", ",B,R2,").replace("C40,A,R1", "C40,A,R7"))
        for cable in ("C1", "C4", "C40"):
            for end in "AB":
                device.clean(cable, end)
                device.inspect(cable, end)
        device.hold("C2")
        device.one("attach", "C1", "--by", "Kim",
                   device.file(subprocess.run([BUILD / "tests/made_trace"], capture_output=True).stdout, ".sor"),
                   status=(0, 1, 3))
        device.sync()
        self.server.admin.ask("PUT", self.job + "/accounts", {"name": "Vic", "password": PASSWORD, "role": "viewer"})
        self.sign_in("Vic")
        self.click("Review")
        self.see("C2 end A", "h1")
        self.assertEqual((self.all(".rulings"), [it.text for it in self.all("nav a")]),
                         ([], ["Home", "Review", "Work", "Open items", "Site", "Progress", "Sign-off", "Handover", "Job details",
                               "Policy", "People", "Devices", "Vic"]))
        self.click("Site")
        self.see("R7", ".tile:has(.top.L2)")
        self.look("site-halls")
        self.all(".tile")[1].click()
        self.see("Hall A · R1")
        self.click("← Site")
        self.fill_in(state="Passed", words="s1" + Keys.ENTER)
        self.until(lambda: len(self.all("tbody tr")) == 1)
        self.look("search")
        self.click("C1")
        self.see("History")
        self.look("link")
        self.browser.execute_script("document.querySelector('.traces').scrollIntoView()")
        self.until(lambda: self.all(".traces img")[0].get_property("naturalWidth") == 960)
        self.look("link-trace")
        self.click("Progress")
        self.see("6 of 80 plugs are done")
        self.see("85% of 7")
        self.look("progress")
        self.click("Policy")
        self.until(lambda: self.all("fieldset:disabled"))

    def test_an_administrator_sets_up_a_site(self):
        self.sign_in()
        self.see("There is no job yet")
        odd = self.folder / "Hall 3.csv"
        odd.write_text(schedule().replace("A Device", "Von") + "C9,A,R1\n")
        self.all("[type=file]")[0].send_keys(str(odd))
        self.until(lambda: self.all(".preview .alert"))
        self.look("upload-mapping")
        Select(self.all("[aria-label='Column D']")[0]).select_by_visible_text("A Device")
        self.see("6 links")
        self.see("Row 8")
        self.look("upload-preview")
        self.assertEqual(self.server.admin.get("/jobs")["jobs"], [])
        self.fill_in(lead="Max", lead_pin="1357")
        self.click("Save without them")
        self.see("Hall 3", "h1")

        self.click("Devices")
        self.fill_in(name="Handheld 1" + Keys.ENTER)
        self.see("ferrule enroll")
        device = Device(self.folder / "device")
        device.one("enroll", self.all("code")[0].text.split("'")[1])
        self.look("invitation")
        self.click("Policy")
        self.fill_in(wet_cleaning="Yes")
        self.look("policy")
        self.click("Save")
        self.see("Saved.")
        self.click("People")
        self.fill_in(name="Kim", pin="2468" + Keys.ENTER)
        self.see("Kim", "td")
        self.fill_in("section:last-child", name="Lee", role="Crew lead", password=PASSWORD + Keys.ENTER)
        self.see("Lee", "td")
        self.look("people")
        self.click("Upload")
        self.until(lambda: self.all("[multiple]"))[0].send_keys(str(device.file("Cable ID,Fiber,Wavelength,Loss (dB)\nC1,1,850,9\n",
                                                                                ".csv")))
        self.see("Not saved yet")
        self.click("Save")
        self.see("Saved: ")
        self.look("upload-tests")
        device.sync()
        self.assertEqual((device.one("policy")["wet_cleaning"], device.lines("people")[0]["name"]), ("yes", "Kim"))
        self.assertEqual(device.one("show", "C1")["tests"]["loss"]["outcome"], "fail")
        self.assertEqual([it["role"] for it in self.server.sign_in("Lee").get("/jobs")["jobs"]], ["lead"])

        self.click("Devices")
        self.see("0 entries, 0 files")
        self.look("devices")
        self.click("Revoke")
        self.confirm("for good")
        self.see("Revoked")
        self.assertIn("revoked", device.refusal("sync"))
        self.click("Ada")
        self.fill_in(label="Dashboard" + Keys.ENTER)
        self.see("ferrule_")
        self.look("account")
        self.click("the API")
        self.see("GET /api/v1/jobs")
        self.look("api")
        self.browser.back()
        self.click("Sign out")
        self.see("Password", ".sign-in")

    def test_an_unknown_column_is_dismissed_and_a_table_is_called_the_retest(self):
        (device,) = self.crew(1)
        device.one("test", "C1", "loss", "1=5.2", "--by", "Kim", status=(1,))
        device.sync()
        self.sign_in()
        self.click("Upload")
        self.until(lambda: self.all("[multiple]"))[0].send_keys(str(device.file("Cable ID,Fiber,Loss,Zorp\nC1,1,0.4,4.8\n", ".csv")))
        self.see("Not understood: Zorp")
        self.look("upload-not-understood")
        Select(self.all("[aria-label='Column D']")[0]).select_by_visible_text("Not a measurement")
        self.see("attach it as the retest")
        self.all("[name=retest]")[0].click()
        self.see("Passes, margin")
        self.click("Save")
        self.see("Saved: ")
        self.assertFalse(self.all("[name=retest]")[0].is_selected())
        self.look("upload-retest")
        device.sync()
        self.assertEqual(device.one("show", "C1")["tests"]["loss"]["outcome"], "pass")

    def test_an_upload_leads_with_what_will_not_come_in_and_asks_about_a_bare_lc(self):
        self.sign_in()
        rows = schedule(3, "LC") + "C1,A,R7,S7,1,A,R9,LEAF,7,LC,OM4,5\nC8,A,R7,S8,1,A,R9,LEAF,8,Blue-X,OM4,5\n"
        self.until(lambda: self.all("[type=file]"))[0].send_keys(str(Device(self.folder / "desk").file(rows, ".csv")))
        self.see("2 rows will not come in")
        self.see("Answer the question above")
        self.look("upload-questions")
        for question, answer in (("A cable ID", "separate"), ("The connector", "mmc16"), ("Is a plain LC", "duplex")):
            Select(self.until(lambda: self.all(f"[aria-label*='{question}']"))[0]).select_by_value(answer)
        self.see("5 links")
        self.fill_in(lead="Max", lead_pin="1357")
        self.click("Save")
        self.see("Saved: ")
        self.assertEqual(sorted(it["ends"]["A"]["connector"] for it in self.server.record.lines("cables")), ["lc_duplex"] * 4 + ["mmc16"])

    def test_duplex_plugs_trunks_and_copper_are_shown(self):
        (device,) = self.crew(1, (Path(__file__).parents[1] / "passes/inputs/schedules/hall-cutsheet.csv").read_text())
        for seed in range(3):
            device.clean("STO-0001")
            device.inspect("STO-0001", content=picture(seed=1))
            device.inspect("STO-0001", spots=3 - seed, content=picture(3 - seed, seed=2))
        device.sync()
        self.sign_in()
        self.click("Review")
        self.see("STO-0001 end A", "h1")
        self.see("errule 2")
        self.assertEqual(len(self.all(".attempts svg")), 3)
        self.look("review-duplex")
        for label, text in (("STO-0001", "LC duplex"), ("TRK-0001-L5", "spare"), ("DAC-0001", "MCP1650-V002E26")):
            self.browser.get(f"{self.server.url}/#{self.job.removeprefix('/jobs')}/cable?label={label}")
            self.see(label, "h1")
            self.see(text)
            self.look("cable-" + label)

    def test_the_operator_signs_and_opens_the_package_with_no_server(self):
        (device,) = self.crew(1, schedule(2).replace("C2,", MARKUP + ","))
        for end in "AB":
            device.inspect("C1", end)
        device.one("attach", "C1", device.file(subprocess.check_output([BUILD / "tests/made_trace"]), ".sor"), "--launch", 100, "--tail",
                   50, "--by", "Kim")
        device.inspect("STRAY", spots=1)
        device.sync()
        self.server.admin.ask("PUT", self.job + "/accounts", {"name": "Ann", "password": PASSWORD, "role": "signer"})
        self.sign_in("Ann")
        self.click("Open items")
        self.see("Failed, and not in the plan")
        self.look("open-items")
        self.click("Sign-off")
        self.see("None yet")
        self.click("Show")
        self.see("1 of 2 links are ready for L2")
        self.see("device0")
        self.click("Sign L2 receipt for the whole job")
        self.see("neither at L2 nor listed")
        self.fill_in(of0="Ordered again")
        self.click("Sign L2 receipt for the whole job")
        self.see("open items with no resolution: 1")
        self.fill_in(of1="Scrapped")
        self.look("signing")
        self.click("Sign L2 receipt for the whole job")
        self.see("Covers all 2 links: 1 at L2, 1 as exceptions", ".badge.flag")
        device.clean("C1")
        device.sync()
        self.browser.refresh()
        self.see("Covers only 1 of 2 links now")
        self.look("signatures")

        self.server.one("handover", self.folder / "package")
        self.server.stop()
        self.browser.get((self.folder / "package/index.html").as_uri())
        self.see("Ordered again")
        self.see(MARKUP)
        self.look("package")
        self.click("R1")
        self.see("Not covered by the signature")
        self.until(lambda: self.all("svg path") and self.all("img")[0].get_property("naturalWidth") == 1024)
        self.look("package-cabinet")

    def test_names_and_notes_that_look_like_markup_stay_text(self):
        label = MARKUP + "#?/"
        device = self.device(MARKUP.replace("/", ""))
        text = schedule().replace("C1,A,R1,S1", f"{label},{MARKUP},{MARKUP},{MARKUP}")
        job = "/jobs/" + device.start_job(text, MARKUP)
        device.hold(label, by=MARKUP)
        device.one("note", label, "--end", "A", "--by", MARKUP, "Note " + MARKUP)
        device.sync()
        admin = self.server.admin
        admin.ask("PUT", job + "/people", {"name": MARKUP, "pin": "2468"})
        admin.ask("PUT", "/accounts", {"name": MARKUP, "password": PASSWORD, "role": "admin"})
        admin.ask("POST", job + "/test-files", {"files": [upload(MARKUP + ".html", MARKUP)], "cable": label})
        self.sign_in(MARKUP)
        self.click("Review")
        self.see("Note " + MARKUP, "main")
        self.look("markup")
        self.click(label)
        self.see(MARKUP + ".html", "main")
        self.look("markup-link")
        for page, heading in (("Site", "Hall " + MARKUP), ("Progress", "Plugs done"), ("People", "In the browser"),
                              ("Devices", "Invite"), ("Home", "Needs you"), ("Work", "Hand out"), ("Handover", "fingerprint")):
            self.click(page)
            self.see(heading)
            self.see(MARKUP, "main")
            self.look("markup-" + page.lower())


if __name__ == "__main__":
    unittest.main()
