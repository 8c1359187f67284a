#!/usr/bin/python3
"""From a schedule to a signed package, and what its check notices."""
import csv
import json
import os
import re
import shutil
import subprocess
import time
import unittest
from pathlib import Path

import openpyxl
from nacl.signing import SigningKey
from other_writer import Writer
from rig import BUILD, PASSWORD, Device, SiteTest, pick, picture, schedule, sha256, upload

PIN = {"answers": "1234\n"}
ODD = ["=1+1", "<b>线缆</b>&Кабель"]
LABELS = ["C1", *ODD]
HEADER = "Cable ID,A Hall,A Cabinet,A Device,A Port,A Module,B Hall,B Cabinet,B Device,B Port,Connector,Fiber,Length (m),Speed (Gb/s)\n"
SCHEDULE = HEADER + "".join(f"{label},A,R{n},S{n},1,SFP-25,A,R9,LEAF,{n},LC/UPC,OM4,5,25\n" for n, label in enumerate(LABELS, 1))
PARTIES = {"operator": "Ann Berg", "oem": "王芳", "commissioning": "=SUM(A1)"}


def fabric(minutes):
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(time.time() + 60 * minutes))
    rows = [(f"S{n}", 1, "LEAF", n) for n in (1, 2, 3)]
    return "Device,Port,Neighbor,Neighbor port,Speed,Errors,Flaps,Time\n" + "".join(
        f"{a},{b},{c},{d},25G,0,0,{when}\n" for row in rows for a, b, c, d in (row, row[2:] + row[:2]))


def table(package, name):
    return json.loads((package / f"tables/{name}.json").read_text())


def text_of(pdf):
    return " ".join(subprocess.check_output(["pdftotext", "-raw", pdf, "-"], text=True).split())


def resigned(package, device):
    """Its list made to fit its files again, by somebody who has a device's key."""
    key = SigningKey(bytes.fromhex((device.folder / "device.key").read_text()))
    manifest = json.loads((package / "manifest.json").read_text())
    manifest |= {"signer": key.verify_key.encode().hex(), "files": {it: sha256((package / it).read_bytes()) for it in manifest["files"]}}
    (package / "manifest.json").write_text(json.dumps(manifest))
    signature = key.sign(f"ferrule package\n{sha256(json.dumps(manifest).encode())}".encode()).signature
    (package / "manifest.sig").write_text(signature.hex() + "\n")


class Handover(SiteTest):
    def finished_site(self):
        """Three devices work offline, a reject is reviewed, tests are attached, and all sync. The last link is left at L3."""
        devices = self.crew(3, SCHEDULE)
        lead = devices[0]
        lead.one("nics", lead.file("Server,Slot,Port,Interface,Serial\nS1,,1,mlx5_0,NIC-1\nS7,,1,mlx5_1,NIC-7\n", ".csv"))
        self.server.stop()
        devices[1].one("label", ODD[0], "--serial", "SN-OLD", "--by", "Sam")
        devices[1].hold(ODD[0], by="Sam")
        self.server.start()
        devices[1].sync()
        self.server.admin.ask("POST", self.job + "/decisions", {"cable": ODD[0], "end": "A", "ruling": "replace"})
        self.sync_all(devices)
        self.server.stop()
        devices[1].one("replace", ODD[0], "--serial", "SN-NEW", "--by", "Sam")
        for device, label, name in zip(devices, LABELS, ("Kim", "Sam", "Иван")):
            for end in "AB":
                device.clean(label, end, name)
                device.inspect(label, end, by=name)
                device.one("mate", label, "--end", end, "--by", name)
            device.one("test", label, "continuity", "1=lit", "--by", name)
        lead.one("check", "C1", "--end", "A", "--nic", "NIC-1", "--by", "Kim")
        lead.one("note", "C1", "--end", "A", "Seated", "--photo", lead.file(picture()), "--by", "Kim")
        for device, label in zip(devices, LABELS[:2]):
            trace = subprocess.check_output([BUILD / "tests/made_trace", json.dumps({"cable": label})])
            device.one("test", label, "loss", "1=0.42", "--instrument", "Meter 7", "--by", "Kim")
            device.one("attach", label, device.file(trace, ".sor"), "--launch", 100, "--tail", 50, "--by", "Kim")
            device.one("attach", label, device.file("<script>alert(1)</script>24 h" + label, ".html"), "--as", "workload", "--by", "Kim")
        self.server.start()
        self.sync_all(devices)
        files = [upload(f"fabric {it}.csv", fabric(it)) for it in (1, 120)]
        self.server.admin.ask("POST", self.job + "/test-files", {"files": files})
        self.sync_all(devices)
        self.assertEqual([it["level"] for it in lead.lines("cables")], ["L4", "L4", "L3"])
        return devices

    def sign(self, device, party, *words):
        return device.one("sign", "L5", "--as", party, "--signer", PARTIES[party], "--by", "Lee", *words, **PIN)

    def signed_site(self):
        devices = self.finished_site()
        for party in PARTIES:
            self.sign(devices[0], party, "--except-rest", "Tested next week")
        self.sync_all(devices)
        return devices

    def problems(self, package, *words):
        return [(it["what"], it["id"]) for it in Device(self.folder / "none").one("verify", package, *words, status=(0, 1))["problems"]]

    def test_from_the_schedule_to_a_signed_package_that_verifies(self):
        devices = self.finished_site()
        lead, package = devices[0], self.folder / "package"
        self.assertTrue(lead.one("handover", self.folder / "early")["draft"])
        self.assertIn("DRAFT", text_of(self.folder / "early/summary.pdf"))
        self.assertEqual(self.problems(self.folder / "early"), [])

        shown = lead.one("sign", "L5", "--dry-run")
        self.assertEqual([(it["link"], it["lacks"]) for it in shown["below"]], [(ODD[1], "Loss; OTDR")])
        self.assertEqual([it["name"] for it in shown["devices"] if it["last_sync"]], ["device0", "device1", "device2"])
        self.assertIn("neither at L5 nor listed", lead.refusal("sign", "L5", "--as", "oem", "--by", "Lee", **PIN))
        self.assertIn("not granted", devices[1].refusal("sign", "L3", "--by", "Lee", **PIN))
        lead.one("sign", "L4", "--cabinet", "R1", "--by", "Lee", **PIN)
        self.sign(lead, "oem", "--except", ODD[1] + "=Tested next week")
        self.assertIn("three people", lead.refusal("sign", "L5", "--as", "operator", "--signer", PARTIES["oem"], "--by", "Lee", **PIN))
        self.sign(lead, "commissioning")
        lead.sync()
        self.server.admin.ask("PUT", self.job + "/accounts", {"name": "Ann Berg", "password": PASSWORD, "role": "signer"})
        operator = self.server.sign_in("Ann Berg")
        signing = {"level": "L5", "party": "operator", "basis": operator.get(self.job + "/signature-draft", level="L5")["basis"]}
        operator.ask("POST", self.job + "/signatures", {**signing, "signer": "Another"}, status=403)
        operator.ask("POST", self.job + "/signatures", {**signing, "basis": "0" * 64}, status=400)
        self.assertFalse(operator.get(self.job + "/readiness")["final"])
        operator.ask("POST", self.job + "/signatures", signing)
        self.sync_all(devices)
        self.assertEqual([it["level"] for it in devices[2].lines("cables")], ["L5", "L5", "L3"])
        self.assert_agree(devices)

        self.assertTrue(operator.get(self.job + "/readiness")["final"])
        self.assertFalse(self.server.one("handover", package, "--certificates", "--returns")["draft"])
        root = lead.one("verify")["jobs"][0]["root"]
        checked = Device(self.folder / "none").one("verify", package, "--regrade", "--trust", root)
        self.assertEqual(pick(checked, "ok", "draft", "regraded", "evidence_elsewhere"), [True, False, 9, 0])
        self.assertEqual([it for it, _ in self.problems(package, "--trust", "1234")], ["root"])
        self.assertFalse((self.folder / "none").exists())
        self.assertTrue(devices[2].one("handover", self.folder / "alone", "--offline")["draft"])
        self.assertFalse(devices[2].one("handover", self.folder / "fetched", "--certificates")["draft"])
        for file in [*package.glob("tables/*"), *package.glob("pages/*")]:
            self.assertEqual((self.folder / "fetched" / file.relative_to(package)).read_bytes(), file.read_bytes())
        self.assertIn("there already", lead.refusal("handover", package))
        self.check_contents(package, root)
        if folder := os.environ.get("FERRULE_SCREENSHOTS"):
            shutil.copytree(package, Path(folder) / "package", dirs_exist_ok=True)

    def check_contents(self, package, root):
        first, _, last = table(package, "acceptance")
        self.assertEqual(pick(first, "level", "verdict", "inspected_by", "limits", "measured_loss_db", "planned_length_m",
                              "measured_length_m",
                              "planned_speed_gbs", "measured_speed_gbs", "error_count"),
                         ["L5", "PASS", "Kim", "iec2015-mm", 0.42, 5, 5, 25, 25, 0])
        self.assertIn("Meter 7, calibration missing", first["instruments"])
        self.assertEqual(pick(last, "link", "measured_loss_db", "otdr", "endpoint_photos"), [ODD[1], None, None, None])
        self.assertEqual([pick(it, "device", "softwares_port_name", "installed_serial", "cable") for it in table(package, "nics")],
                         [["S1", "mlx5_0", "NIC-1", "C1"], ["S7", "mlx5_1", None, ""]])
        self.assertIn("SN-NEW", [it["installed_serial"] for it in table(package, "parts")])
        self.assertEqual(pick(table(package, "endpoints")[0], "makers_port_name", "softwares_port_name", "planned_neighbor",
                              "measured_neighbor"),
                         ["1", "mlx5_0", "LEAF · 1", "LEAF · 1"])
        with (package / "tables/acceptance.csv").open(encoding="utf-8-sig") as file:
            self.assertEqual([pick(it, "Link", "Measured loss (dB)") for it in csv.DictReader(file)],
                             [["C1", "0.42"], ["'=1+1", "0.42"], [ODD[1], "missing"]])
        book = openpyxl.load_workbook(package / "handover.xlsx")
        self.assertEqual([it.value for it in book["Acceptance"]["A"]], ["Link", *LABELS])
        self.assertNotIn("f", {cell.data_type for sheet in book for row in sheet.rows for cell in row})
        summary = text_of(package / "summary.pdf")
        for text in (root, "Tested next week", *PARTIES.values(), "Кабель"):
            self.assertIn(text, summary)
        self.assertNotIn("DRAFT", summary)
        self.assertIn("SN-OLD", text_of(package / "returns.pdf"))
        self.assertEqual([re.search(r"Pages: +(\d+)", subprocess.check_output(["pdfinfo", it], text=True))[1]
                          for it in package.glob("certificates/*")],
                         ["1"] * 3)
        reached = set()
        for page in package.rglob("*.html"):
            self.assertNotRegex(page.read_text(), "<b>|<script")
            reached |= {(page.parent / it).resolve() for it in re.findall('(?:href|src)="([^"#]*)', page.read_text())}
        self.assertEqual([it for it in reached if not it.is_file()], [])
        self.assertLessEqual({it for it in package.glob("evidence/*/*") if it.suffix in (".jpg", ".sor")}, reached)

    def test_changing_adding_or_removing_any_one_file_fails_the_check(self):
        lead = self.signed_site()[0]
        package = self.folder / "package"
        lead.one("handover", package, "--certificate", "C1", "--returns")
        for file in [it for it in package.rglob("*") if it.is_file()]:
            name, whole = str(file.relative_to(package)), file.read_bytes()
            middle = len(whole) // 2
            file.write_bytes(whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1:])
            self.assertEqual(self.problems(package), [("corrupt", name.replace(".sig", ".json"))])
            file.unlink()
            self.assertEqual(self.problems(package), [("absent", name)])
            file.write_bytes(whole)
        for name in (".hidden", "evidence/more.jpg", "record/events-0002.txt"):
            (package / name).touch()
            self.assertEqual(self.problems(package), [("added", name)])
            (package / name).unlink()
        (package / "link").symlink_to("index.html")
        self.assertEqual(self.problems(package), [("added", "link")])
        (package / "link").unlink()
        (package / "empty").mkdir()
        self.assertEqual(self.problems(package), [("added", "empty/")])
        (package / "empty").rmdir()
        whole = (package / "index.html").read_bytes()
        with (package / "index.html").open("r+b") as file:
            file.truncate(1 << 40)  # It is sparse, and would take many minutes to read.
        (problem,) = lead.one("verify", package, status=(1,))["problems"]
        self.assertEqual(problem["message"], "index.html: the file is over the limit of 2048 MB")
        (package / "index.html").write_bytes(whole)
        self.assertEqual(self.problems(package), [])

        stranger = Device(self.folder / "stranger")
        stranger.start_job()
        resigned(package, stranger)
        self.assertEqual(self.problems(package), [("signature", "manifest.json")])
        for name, old, new, found in (("tables/acceptance.csv", b"0.42", b"0.24", "table"),
                                      ("record/events-0001.txt", b'"fail"', b'"pass"', "event")):
            whole = (package / name).read_bytes()
            (package / name).write_bytes(whole.replace(old, new, 1))
            resigned(package, lead)
            self.assertIn(found, dict(self.problems(package)))
            (package / name).write_bytes(whole)

    def test_what_arrives_later_is_not_covered(self):
        lead, other, _ = self.signed_site()
        other.one("note", "C1", "--end", "A", "Late", "--by", "Sam")
        lead.one("policy", "idle_minutes=5", "--by", "Lee", **PIN)
        self.sync_all([other, lead])
        self.assertEqual([it["level"] for it in lead.lines("cables")], ["L4", "L5", "L3"])
        self.assertEqual([pick(it, "links", "covered") for it in lead.lines("signatures")], [[3, 2]] * 3)
        self.assertTrue(lead.one("handover", self.folder / "all")["draft"])
        self.assertIn("Ann Berg", table(self.folder / "all", "acceptance")[0]["no_longer_covered_by"])
        self.assertEqual(re.findall(r"(\w+) <mark>Not covered", (self.folder / "all/pages/0001.html").read_text()), ["Late"])
        self.assertEqual(pick(lead.one("handover", self.folder / "part", "--cabinet", "R2"), "links", "draft"), [1, False])
        self.assertEqual(self.problems(self.folder / "part"), [])
        self.assertIn("the plan has no", lead.refusal("handover", self.folder / "typo", "--cabinet", "R77"))
        self.assertEqual([it.name for it in self.folder.iterdir() if "typo" in it.name or "unfinished" in it.name], [])
        lead.one("policy", "budget_mm=1.5", "--by", "Lee", **PIN)
        self.assertEqual([it["level"] for it in lead.lines("cables")], ["L4", "L4", "L3"])
        self.assertEqual(lead.one("verify")["problems"], [])

    def test_a_link_that_changes_with_no_event_of_its_own_is_not_covered(self):
        lead = Device(self.folder / "lead")
        lead.start_job(SCHEDULE)
        lead.one("parts", lead.file("Serial,Kind,Lot,Connector,Fiber\nSN1,cable,L7,LC/UPC,OM4\nSN2,cable,L8,LC/UPC,OM4\n", ".csv"))
        lead.one("label", "C1", "--serial", "SN1", "--by", "Kim")
        lead.inspect("SN2", spots=1)
        moved = SCHEDULE.replace("S2,1", "S2,2")
        changes = [("lot", "L7", "--reason", "Recalled", "--by", "Lee"), ("import", lead.file(moved, ".csv")),
                   ("import", lead.file(moved[:moved.index(ODD[1])], ".csv"))]
        for number, change in enumerate(changes):
            for party in PARTIES:
                self.sign(lead, party, "--except-rest", "Later")
            self.assertFalse(lead.one("handover", self.folder / f"before{number}")["draft"])
            lead.lines(*change, **PIN)
            self.assertTrue(lead.one("handover", self.folder / f"after{number}")["draft"], change)
            self.assertEqual(pick(table(self.folder / f"after{number}", "signatures")[-1], "links", "no_longer_covered"), [3, 1])
        self.assertIn("Not installed, rejected on receipt: SN2", [it["standing"] for it in table(self.folder / "after2", "parts")])
        self.assertIn("SN2", [it["link"] for it in table(self.folder / "after2", "exceptions")])
        operator = Device(self.folder / "operator")
        operator.one("load", self.folder / "before0")
        self.assertIn("new data folder", operator.refusal("load", self.folder / "after2"))

    def test_no_fail_hides_behind_a_pass(self):
        lead, lost = self.crew()
        for cable in ("C1", "C2"):
            for end in "AB":
                lead.inspect(cable, end)
        lead.one("inspect", "C2", "--end", "A", "--port", "--by", "Kim", lead.file(picture(1)), status=(1,))
        self.sync_all([lead, lost])
        self.server.one("revoke", "device1")
        lost.inspect("C1", spots=1)
        lead.one("bundle", "read", lost.one("bundle", "write", self.folder)["file"])
        self.assertIn("C1", [it["link"] for it in lead.one("sign", "L2", "--dry-run")["below"]])
        lead.one("handover", self.folder / "package")
        verdicts = {it["link"]: it["verdict"] for it in table(self.folder / "package", "acceptance")}
        self.assertEqual(["FAILED" in verdicts[it] for it in ("C1", "C2")], [True, True])
        operator = Device(self.folder / "operator")
        self.assertIn("in doubt", operator.run("load", self.folder / "package").stderr)
        self.assertEqual((operator.state("C1"), operator.state("C1", "B")), ("todo", "passed"))

    def test_many_links_keep_their_own_results_with_and_without_a_revoked_device(self):
        lead, lost = self.crew(2, schedule(200))
        passed = {f"C{n}" for n in range(1, 200, 22)}
        for cable in passed:
            lost.inspect(cable)
        self.sync_all([lead, lost])
        lead.one("handover", self.folder / "before")
        self.server.one("revoke", "device1")
        lost.inspect("C2")
        lead.one("bundle", "read", lost.one("bundle", "write", self.folder)["file"])
        lead.one("handover", self.folder / "after")
        for package in (self.folder / "before", self.folder / "after"):
            ends = table(package, "endpoints")
            self.assertEqual((len(ends), {it["cable"] for it in ends if it["verdict"] == "PASS"}), (400, passed))
            self.assertEqual(self.problems(package), [])

    def test_regrading_lists_a_pass_that_its_picture_does_not_bear_out(self):
        (device,) = self.crew(1)
        failed, passed = device.inspect("C1", spots=1), device.inspect("C2")
        writer = Writer(device)
        header, payload = writer.read(failed)
        forged = writer.add("inspection", header["subject"], payload | {"grade": writer.read(passed)[1]["grade"]}, [failed])
        writer.save()
        device.one("handover", self.folder / "package")
        self.assertEqual((self.problems(self.folder / "package"), self.problems(self.folder / "package", "--regrade")),
                         ([], [("regrade", forged)]))

    def test_the_operator_loads_the_package_and_carries_on(self):
        lead = self.signed_site()[0]
        package, operator = self.folder / "package", Device(self.folder / "operator")
        lead.one("handover", package)
        self.assertEqual(pick(lead.one("load", package), "continues", "events"), [False, 0])
        self.assertTrue(operator.one("load", package)["continues"])
        self.assertEqual(operator.one("load", package)["events"], 0)
        self.assertEqual(operator.lines("cables"), [it | {"level": min(it["level"], "L4")} for it in lead.lines("cables")])
        operator.one("unplug", "C1", "--end", "A", "--by", "Ops")
        operator.inspect("C1", spots=1, by="Ops")
        self.assertEqual((operator.state("C1"), operator.one("show", "C1")["events"][0]["by"]), ("failed", "Kim"))
        self.assertEqual(pick(operator.one("verify"), "problems", "evidence_elsewhere"), [[], 0])
        operator.one("handover", self.folder / "later")
        self.assertIn({"item": "Continues job", "value": self.job[6:]}, table(self.folder / "later", "about"))
        (package / "index.html").unlink()
        self.assertIn("nothing was loaded", Device(self.folder / "another").refusal("load", package))


if __name__ == "__main__":
    unittest.main()
