#!/usr/bin/python3
"""A handheld that is broken, full, or has lost its key. These are the steps of docs/guide/lost-full-or-broken.md."""
import os
import shutil
import signal
import subprocess
import time
import unittest

import cv2
import numpy
import worn_card
from rig import Device, SiteTest, pick, picture, schedule, sha256
from worn_card import PAGE, copy_of, events_of

PIN = {"answers": "1234\n"}
LOST = {"status": (1,)}


class Store(SiteTest):
    def setUp(self):
        super().setUp()
        self.owner, self.handheld = self.crew()
        self.stick = self.folder / "stick"
        self.stick.mkdir()

    def work(self, device=None):
        """C1 passes, and C2 passes and then fails. Returns the FAIL."""
        device = device or self.handheld
        device.inspect("C1")
        device.inspect("C2")
        return device.inspect("C2", spots=1)

    def lose(self, event):
        worn_card.overwrite(self.handheld, min(worn_card.pages_by_event(self.handheld)[event]))

    def cut_the_log_before(self, step):
        with worn_card.log_kept(self.handheld):
            self.handheld.clean("C6")
            size = (self.handheld.folder / "record.db-wal").stat().st_size
            step()
            self.handheld = copy_of(self.handheld)
        worn_card.cut(self.handheld, size, "record.db-wal")

    def test_nothing_says_saved_or_well_once_a_page_of_events_is_gone(self):
        self.lose(self.work())
        for words in (["status"], ["clean", "C3", "--end", "A", "--by", "Kim"], ["sync"], ["bundle", "write", self.stick]):
            self.assertIn("ferrule repair", self.handheld.refusal(*words))
        self.assertIn("ferrule repair", self.handheld.one("verify", **LOST)["problems"][0]["message"])
        self.assertIn("ferrule repair", self.handheld.one("verify", "--rebuild", **LOST)["problems"][0]["message"])
        damaged = next(self.handheld.folder.glob("damaged-*/record.db")).read_bytes()
        repaired = self.handheld.one("repair", **LOST)
        self.assertIn(("C2", "A", "inspection"), [tuple(pick(it, "cable", "end", "kind")) for it in repaired["lost"]])
        self.assertIn(damaged, [it.read_bytes() for it in self.handheld.folder.glob("damaged-*/record.db")])
        self.assertEqual(self.handheld.state("C2"), "todo")
        self.assertEqual(self.handheld.one("repair")["lost"], [])
        self.sync_all([self.handheld, self.owner])
        self.assertEqual(self.owner.state("C2"), "todo")
        self.assertIn("C2 end A: an inspection", self.owner.one("verify")["repairs"][0]["lost"])
        self.assertIn("lost_work", [it["what"] for it in self.owner.lines("open", **LOST)])
        self.owner.one("handover", self.folder / "package")
        self.assertEqual(len(self.owner.one("verify", self.folder / "package")["repairs"]), 1)
        self.handheld.inspect("C2")
        self.assertEqual(self.handheld.state("C2"), "passed")

    def test_damage_in_the_cache_costs_nothing(self):
        self.work()
        expected = self.handheld.lines("cables")
        last = (self.handheld.folder / "record.db").stat().st_size // PAGE
        for page in (worn_card.pages_of(self.handheld, "cached_links")[0], None):
            device = copy_of(self.handheld)
            if page:
                worn_card.overwrite(device, page)
            else:
                with worn_card.opened(device) as sql:  # So that the file's last page holds no event.
                    sql.execute("INSERT INTO notes VALUES ('padding', ?)", ("x" * 40 * PAGE,))
                    sql.commit()
                worn_card.cut(device, (device.folder / "record.db").stat().st_size - PAGE)
                self.assertGreater((device.folder / "record.db").stat().st_size // PAGE, last)
            self.assertTrue(device.one("verify", "--rebuild")["ok"])
            self.assertEqual(device.lines("cables"), expected)

    def test_a_fail_that_went_with_the_log_does_not_bring_the_pass_back(self):
        self.handheld.inspect("C1")
        self.handheld.inspect("C2")
        self.handheld.inspect("C2", "B")
        self.cut_the_log_before(lambda: self.handheld.inspect("C2", spots=1))
        self.assertIn("ferrule repair", self.handheld.refusal("show", "C2"))
        self.assertFalse(self.handheld.one("verify", **LOST)["ok"])
        self.assertEqual([it["text"] for it in self.handheld.one("repair", **LOST)["lost"]], ["C2 end A: an inspection"])
        self.assertEqual([self.handheld.state(*it) for it in (["C1"], ["C2"], ["C2", "B"])], ["passed", "todo", "passed"])

    def test_a_lost_test_leaves_no_older_pass_either(self):
        self.handheld.one("test", "C1", "loss", "1=0.3", "--by", "Kim")
        self.cut_the_log_before(lambda: self.handheld.one("test", "C1", "loss", "1=9", "--by", "Kim", **LOST))
        self.handheld.one("repair", **LOST)
        self.assertEqual(self.handheld.one("show", "C1")["tests"]["loss"]["outcome"], "incomplete")
        self.assertEqual(self.handheld.one("test", "C1", "loss", "1=0.3", "--by", "Kim")["outcome"], "pass")

    def test_a_lost_reading_is_made_up_for_only_at_its_own_wavelength(self):
        def measure(db, nm):
            return self.handheld.one("test", "C1", "loss", f"1={db}", "--wavelength", nm, "--by", "Kim", status=(0, 1, 3))["outcome"]

        measure(0.3, 850)
        self.cut_the_log_before(lambda: measure(9, 1300))
        self.handheld.one("repair", **LOST)
        self.assertEqual([measure(0.3, 850), measure(0.3, 1300)], ["incomplete", "pass"])

    def test_a_withdrawn_reading_does_not_make_up_for_a_lost_one(self):
        def measure(db, nm):
            self.handheld.one("test", "C1", "loss", f"1={db}", "--wavelength", nm, "--by", "Kim", status=(0, 1, 3))

        self.cut_the_log_before(lambda: measure(9, 1300))
        self.handheld.one("repair", **LOST)
        measure(0.3, 850)
        measure(0.3, 1300)
        last = self.handheld.one("show", "C1")["events"][-1]["id"]
        self.handheld.one("withdraw", "C1", last, "--reason", "Wrong cable", "--by", "Kim")
        self.assertEqual(self.handheld.one("show", "C1")["tests"]["loss"]["outcome"], "incomplete")

    def test_a_lost_note_reopens_nothing(self):
        self.handheld.inspect("C1")
        self.cut_the_log_before(lambda: self.handheld.one("note", "C1", "Tight bend", "--end", "A", "--by", "Kim"))
        self.handheld.one("repair", **LOST)
        self.assertEqual(self.handheld.state("C1"), "passed")

    def test_a_loss_counts_though_the_key_went_with_it(self):
        alone = Device(self.folder / "alone")
        alone.start_job()
        for self.handheld in (self.handheld, alone):
            self.handheld.inspect("C2")
            self.cut_the_log_before(lambda: self.handheld.inspect("C2", spots=1))
            (self.handheld.folder / "device.key").unlink()
            self.handheld.one("repair", **LOST)
            self.assertEqual(self.handheld.state("C2"), "todo")

    def test_a_loss_counts_though_the_job_itself_comes_back_only_later(self):
        self.handheld.inspect("C2")
        self.handheld.sync()
        self.handheld.inspect("C2", spots=1)
        self.server.stop()
        worn_card.cut(self.handheld, 0)
        shutil.rmtree(self.handheld.folder / "spares")
        self.assertEqual(self.handheld.one("repair", **LOST)["kept"], 0)
        self.server.start()
        self.handheld.one("enroll", self.server.invite())
        self.handheld.sync()
        self.assertEqual(self.handheld.state("C2"), "todo")

    def test_work_is_reported_as_lost_though_nothing_is_left_of_its_job(self):
        self.handheld.sync()
        self.server.stop()
        ledger = self.handheld.folder / "record.ledger"
        before = ledger.stat().st_size
        self.handheld.inspect("C2", spots=1)
        ledger.write_bytes(bytes(before) + ledger.read_bytes()[before:])
        worn_card.cut(self.handheld, 0)
        shutil.rmtree(self.handheld.folder / "spares")
        told = subprocess.run([*worn_card.copy_of(self.handheld).words, "repair"], capture_output=True, text=True, check=False).stdout
        self.assertIn("Lost: 1. Too little is left of its job to put that on record.", told)
        self.assertEqual([it["kind"] for it in self.handheld.one("repair", **LOST)["lost"]], ["inspection"])

    def test_a_loss_of_unknown_extent_is_never_called_none(self):
        self.handheld.sync()
        self.handheld.clean("C1")
        worn_card.cut(self.handheld, 0)
        (self.handheld.folder / "record.ledger").unlink()
        self.assertEqual([it["kind"] for it in self.handheld.one("repair", **LOST)["lost"]], ["unknown_extent"])
        self.assertEqual([it["what"] for it in self.handheld.lines("open", **LOST)], ["lost_work"])

    def test_the_crew_follows_a_job_to_its_new_key_and_their_late_work_counts(self):
        owner, second = Device(self.folder / "alone"), Device(self.folder / "second")
        owner.start_job()
        owner.inspect("C1")

        def carry(writer, reader, *words):
            writer.one("bundle", "write", self.stick / "bundle.ferrule")
            reader.one("bundle", "read", self.stick / "bundle.ferrule", *words, **PIN)

        carry(owner, second)
        carry(second, owner, "--admit-by", "Lee")
        carry(owner, second)
        second.inspect("C1", spots=1)
        (owner.folder / "device.key").unlink()
        owner.one("repair")
        carry(second, owner)
        self.assertEqual(owner.state("C1"), "failed")
        carry(owner, second)
        self.assertEqual(second.one("status")["job_id"], owner.one("status")["job_id"])
        second.clean("C1")

    def test_an_empty_file_is_filled_again_from_the_server(self):
        self.work()
        self.handheld.sync()
        expected = self.handheld.lines("cables")
        worn_card.cut(self.handheld, 0)
        self.assertIn("ferrule repair", self.handheld.refusal("status"))
        self.assertIn("ferrule repair", self.handheld.refusal("import", self.handheld.file(schedule(), ".csv")))
        self.assertEqual(self.handheld.one("repair")["lost"], [])
        self.assertEqual(self.handheld.lines("cables"), expected)
        self.handheld.clean("C3")
        self.sync_all([self.handheld, self.owner])
        self.assert_agree([self.handheld, self.owner])

    def test_its_own_bundle_gives_back_unsent_work(self):
        self.work()
        self.handheld.one("bundle", "write", self.stick)
        expected = events_of(self.handheld)
        worn_card.cut(self.handheld, 0)
        self.assertIn("no such file", self.handheld.refusal("repair", self.stick / "misspelled"))
        self.assertEqual(self.handheld.one("repair", self.stick)["lost"], [])
        self.assertEqual(events_of(self.handheld), expected)

    def test_a_loss_ends_when_its_events_turn_up(self):
        self.work()
        self.handheld.sync()
        self.server.stop()
        worn_card.cut(self.handheld, 0)
        self.assertIn("not reached", self.handheld.one("repair", **LOST)["remarks"][0])
        self.server.start()
        self.handheld.sync()
        self.assertEqual([self.handheld.state(it) for it in ("C1", "C2")], ["passed", "failed"])
        self.assertEqual(self.handheld.one("verify")["repairs"], [])

    def test_work_leaves_a_device_that_has_lost_its_key(self):
        self.work()
        (self.handheld.folder / "device.key").unlink()
        for words in (["sync"], ["handover", self.folder / "package", "--offline"], ["clean", "C3", "--end", "A", "--by", "Kim"]):
            self.assertIn("ferrule repair", self.handheld.refusal(*words))
        by_stick = copy_of(self.handheld)
        by_stick.one("bundle", "write", self.stick)
        carrier = copy_of(self.owner)
        carrier.one("bundle", "read", self.stick)
        self.assertEqual([carrier.state(it) for it in ("C1", "C2")], ["passed", "failed"])
        for repairs_first in (True, False):
            device = copy_of(self.handheld)
            if repairs_first:
                self.assertIn("Enroll it again", device.one("repair")["remarks"][0])
            device.one("enroll", self.server.invite())
            device.sync()
            device.clean("C3")
            self.assertEqual(device.sync()["unsent"], 0)
            self.assertEqual([self.server.record.state(it) for it in ("C1", "C2")], ["passed", "failed"])

    def test_a_job_goes_on_whose_only_device_has_lost_its_key(self):
        alone = Device(self.folder / "alone")
        alone.start_job()
        self.work(alone)
        (alone.folder / "device.key").write_bytes(b"\0" * 64)
        self.assertIn("goes on under the new key", alone.one("repair")["remarks"][0])
        self.assertEqual([alone.state(it) for it in ("C1", "C2")], ["passed", "failed"])
        alone.clean("C2")
        alone.one("policy", "wet_cleaning=yes", "--by", "Lee", **PIN)
        alone.one("handover", self.folder / "package")
        self.assertTrue(alone.one("verify", self.folder / "package")["ok"])

    def test_a_lost_handheld_is_revoked_and_another_takes_its_place(self):
        self.work()
        self.handheld.sync()
        self.handheld.inspect("C3")
        self.server.one("revoke", "device1")
        self.owner.sync()
        self.owner.lines("people", "Lee", "--new-pin", "--by", "Lee", answers="1234\n9753\n")
        seen = {it["name"]: it for it in self.owner.one("sign", "L2", "--dry-run")["devices"]}["device1"]
        self.assertTrue(seen["revoked"] and seen["last_sync"])
        self.owner.one("sign", "L2", "--by", "Lee", "--except-rest", "Later", answers="9753\n")
        self.owner.one("handover", self.folder / "package")
        self.assertIn("device1: Revoked · Synced", (self.folder / "package/tables/signatures.csv").read_text())
        spare = self.device("spare")
        spare.sync()
        self.assertEqual([spare.state(it) for it in ("C1", "C2", "C3")], ["passed", "failed", "todo"])

    def on_small_disk(self, device):
        """The device's copy on a file system of its own, and a function that lets something else fill that."""
        disk = self.folder / "disk"
        disk.mkdir()
        script = 'mount -t tmpfs -o size=24m tmpfs "$1" && cp -r "$2" "$1/data" && echo ready && read end'
        holder = subprocess.Popen(["unshare", "-rm", "sh", "-c", script, "sh", disk, device.folder], stdin=subprocess.PIPE,
                                  stdout=subprocess.PIPE)
        self.addCleanup(holder.communicate)
        if not holder.stdout.readline():
            self.skipTest("this machine lets no user mount a file system")
        inside = ["nsenter", "-t", str(holder.pid), "-U", "-m", "--preserve-credentials"]
        moved = Device(disk / "data")
        moved.words[:0] = inside
        moved.file = device.file
        return moved, lambda: subprocess.run([*inside, "sh", "-c", 'cat /dev/zero >> "$1/other"', "sh", disk], capture_output=True)

    def test_work_leaves_a_full_disk_and_room_is_made(self):
        device, fill = self.on_small_disk(self.handheld)
        for cable in ("C1", "C2", "C3"):
            device.inspect(cable, content=picture(padding=1_000_000))
        device.sync()
        self.server.one("backup", self.folder / "backup")
        device.inspect("C4", spots=1)
        fill()
        self.assertEqual(device.one("status")["unsent"], 1)
        self.assertIn("ferrule sync --free", device.refusal("clean", "C5", "--end", "A", "--by", "Kim"))
        self.assertGreater(device.one("bundle", "write", self.stick)["events"], 0)
        self.owner.clean("C6")
        self.owner.sync()
        self.assertEqual(pick(device.sync("--free"), "unsent", "unsent_files", "freed_files", "received"), [0, 0, 3, 1])
        self.assertEqual(self.server.record.state("C4"), "failed")
        device.clean("C5")
        self.assertEqual(device.one("verify")["problems"], [])

    def test_room_is_kept_by_freeing_the_oldest_of_what_is_backed_up(self):
        device, _ = self.on_small_disk(self.handheld)

        def inside(*words, **more):
            return subprocess.run([*device.words[:-3], *map(str, words)], capture_output=True, text=True, **more)

        def path_of(content):
            return device.folder / "evidence" / sha256(content)[:2] / sha256(content)

        def leave_room(size):
            used = int(inside("df", "-B1", "--output=used", device.folder, check=True).stdout.split()[1])
            inside("mount", "-o", f"remount,size={used + int(size)}", device.folder.parent, "--options-mode=ignore", check=True)

        leave_room(1e12)
        small = cv2.imencode(".jpg", cv2.imdecode(numpy.frombuffer(picture(), numpy.uint8), 0), [cv2.IMWRITE_JPEG_QUALITY, 50])[1].tobytes()
        large = [picture(padding=9_000_000) for _ in range(len(small) // 7000 + 3)]  # Well over a shift.
        for content in large:
            self.owner.inspect("C1", content=content)
        self.owner.sync()
        for _ in range(3):
            device.inspect("C2", content=small)
        shift = 1e12 / device.sync("--fetch-all")["shifts_left"]
        self.assertAlmostEqual(shift / 1000, len(small), delta=7000)
        for hours, content in enumerate(large):
            inside("touch", "-d", f"{100 - hours} hours ago", path_of(content), check=True)

        leave_room(3.5 * shift)
        self.assertIn(f"{len(large)} files stay until a backup of the server has them. There is room for about 3 more shifts.",
                      inside(*device.words[-3:], "sync").stdout)
        self.server.one("backup", self.folder / "backup")
        leave_room(10.5 * shift)
        self.assertNotIn("freed_files", device.sync())
        leave_room(9.9 * shift)
        report = device.sync()
        freed = report["freed_files"]
        self.assertEqual((report["shifts_left"], 0 < freed < len(large)), (11, True), report)
        self.assertEqual([inside("test", "-e", path_of(it)).returncode == 0 for it in large], [it >= freed for it in range(len(large))])
        self.assertEqual(device.one("verify")["problems"], [])

    def test_a_damaged_picture_is_fetched_again(self):
        content = picture()
        self.handheld.inspect("C1", content=content)
        self.handheld.sync()
        file = self.handheld.folder / "evidence" / sha256(content)[:2] / sha256(content)
        for words in (["sync", "--fetch-all"], ["repair"]):
            file.chmod(0o600)
            file.write_bytes(content[:-9] + bytes(9))
            self.handheld.one(*words)
            self.assertEqual(file.read_bytes(), content)

    def test_a_picture_that_nobody_has_is_recorded_as_lost(self):
        content = picture()
        self.handheld.inspect("C1", content=content)
        (self.handheld.folder / "evidence" / sha256(content)[:2] / sha256(content)).unlink()
        self.assertEqual([pick(it, "what", "id") for it in self.handheld.one("repair", **LOST)["lost"]], [["file", sha256(content)]])
        self.assertEqual(self.handheld.one("verify")["problems"], [])
        self.assertEqual(pick(self.handheld.sync(), "unsent", "unsent_files"), [0, 0])

    def test_a_killed_handover_leaves_nothing_for_long(self):
        big = Device(self.folder / "big")
        big.start_job(schedule(1500))
        writer = subprocess.Popen([*big.words, "handover", self.stick / "first"])
        while not any(self.stick.glob("*/*")) and writer.poll() is None:
            time.sleep(0.002)
        writer.send_signal(signal.SIGKILL)
        writer.wait()
        self.assertNotIn(os.listdir(self.stick), ([], ["first"]))
        self.owner.one("handover", self.stick / "second")
        self.assertEqual(os.listdir(self.stick), ["second"])

    def test_the_server_stops_saving_into_a_damaged_record_and_is_repaired(self):
        failed = self.work()
        self.handheld.sync()
        self.server.stop(signal.SIGTERM)
        worn_card.overwrite(self.server.record, min(worn_card.pages_by_event(self.server.record)[failed]))
        self.server.record.run("verify")
        self.assertIn("ferrule-server repair", self.server.refusal("serve", "--listen", "127.0.0.1:0", timeout=30))
        lost = self.server.one("repair", status=(0, 1))["lost"]
        self.assertEqual(lost == [], bool(self.server.database))
        self.assertNotEqual(self.server.record.state("C2"), "passed")
        self.server.start()
        self.sync_all([self.handheld, self.owner])
        self.assertEqual([self.owner.state(it) for it in ("C1", "C2")], ["passed", "failed"])
        self.assert_agree([self.handheld, self.owner])


if __name__ == "__main__":
    unittest.main()
