#!/usr/bin/python3
"""The ways in which field apps lose work, each against the real store, client and server."""
import itertools
import json
import os
import random
import shutil
import subprocess
import unittest
from pathlib import Path

from network import Meddler, Message, Wire, as_json
from other_writer import Writer
from rig import BUILD, Device, SiteTest, pick, picture, schedule, sha256
from store_file import EVERYTHING, change_payload, query

FIXTURES = Path(__file__).resolve().parents[1] / "fixtures"


class VolatileDisk:
    """The disk of tests/hardware/power_cut.cpp, for the folders in `live`."""

    def __init__(self, folder):
        self.live, self.disk = folder / "live", folder / "disk"
        self.live.mkdir(parents=True)
        self.disk.mkdir()

    def launch(self, dies_at=-1):
        return ["env", f"LD_PRELOAD={BUILD}/tests/libpower_cut.so", f"POWER_CUT_DISK={self.disk}", f"POWER_CUT_AT={dies_at}"]

    def after_power_cut(self, folder, inode=None):
        folder.mkdir()
        listing = self.disk / str(inode or self.live.stat().st_ino)
        for kind, number, name in map(str.split, listing.read_text().splitlines() if listing.exists() else []):
            if kind == "folder":
                self.after_power_cut(folder / name, number)
            else:
                (folder / name).write_bytes((self.disk / number).read_bytes() if (self.disk / number).exists() else b"")
        return folder


class Offline(SiteTest):
    def test_a_device_whose_battery_dies_in_a_sync_keeps_its_work_and_goes_on(self):
        (other,) = self.crew(1)
        other.hold("C2")
        other.sync()
        disk = VolatileDisk(self.folder / "handheld")
        device = Device(disk.live / "data")
        device.one("enroll", self.server.invite(), before=disk.launch())
        saved = []
        for call in itertools.count(1, 7):
            if device.run("status", before=disk.launch()).returncode == 0 and device.run("show", "C1",
                                                                                         before=disk.launch()).returncode == 0:
                done = device.run("inspect", "C1", "--end", "A", "--by", "Kim", device.file(picture()), before=disk.launch())
                saved += [json.loads(done.stdout)["event"]] if done.returncode == 0 else []
            finished = device.run("sync", before=disk.launch(call)).returncode == 0
            rebooted = Device(disk.after_power_cut(self.folder / f"rebooted{call}") / "data")
            self.assertLessEqual(set(saved), {it for (it,) in query(rebooted, "SELECT id FROM events")})
            self.assertEqual([it for it in rebooted.one("verify", status=(0, 1))["problems"] if "no event at all" not in it["message"]], [])
            if finished and saved:
                break
        self.assertGreater(call, 30)
        self.sync_all([rebooted, other])
        self.assert_agree([rebooted, other])

    def test_what_the_server_has_acknowledged_outlasts_its_power_cut(self):
        disk = VolatileDisk(self.folder / "rack")
        self.server = self.new_server("rack/live/server").start(before=disk.launch())
        devices = self.crew(1)
        devices[0].hold("C1")
        devices[0].inspect("C2", content=picture(padding=5_000_000))
        devices[0].sync()
        self.server.stop()
        disk.after_power_cut(self.folder / "rebooted")
        self.server = self.new_server("rebooted/server", port=self.server.port, database=self.server.database).start()
        self.assert_agree(devices)
        self.assertEqual(self.server.one("devices")["name"], "device0")

    def test_each_reply_is_lost_once(self):
        dropped = set()

        def drop_once(message):
            answer = message.deliver()
            key = message.route, message.body if message.route not in ("hello", "session") else None
            return answer if key in dropped else dropped.add(key)

        with Meddler(self.server, drop_once) as network:
            first, second = self.device("first", url=network.url), self.device("second", url=network.url)
            first.start_job()
            first.hold("C1")
            unsent = first.one("status")["unsent"]
            report = first.sync()
            self.assertEqual((report["sent"], report["unsent"], report["unsent_files"]), (unsent + 1, 0, 0))
            self.sync_all([second, first])
        self.assertLessEqual({"session", "offer", "events", "list", "fetch-events", "files", "fetch-files", "done"},
                             {it for it, _ in dropped})
        self.assert_agree([first, second])

    def test_an_event_is_unsent_until_this_server_gives_a_receipt(self):
        (device,) = self.crew(1)
        event = device.clean("C1")
        delivered = []

        def fail_after_send(message):
            answer = None if delivered else message.deliver()
            return delivered.append(True) if message.route == "events" else answer

        with Meddler(self.server, fail_after_send) as network:
            self.assertEqual(device.sync("--url", network.url, status=(2,))["unsent"], 1)
        self.assertEqual(self.server.record.event("C1", event)["kind"], "cleaning")
        self.assertEqual(device.sync("--url", self.server.url)["unsent"], 0)

        self.server = self.new_server("another").start()
        device.one("enroll", self.server.invite())
        status = device.one("status")
        self.assertEqual(status["unsent"], status["events"])
        device.sync()
        self.assert_agree([device])

    def test_a_picture_that_is_cut_off_is_resumed_and_its_event_is_incomplete_until_then(self):
        (device,) = self.crew(1)
        content = picture(padding=3_000_000)
        event = device.inspect("C1", content=content)

        def shown():
            return self.server.admin.get(self.job + "/cable", label="C1")["events"][0]

        with Wire(self.server, lasts=400_000, ends=4_000_000) as wire:
            report = device.sync("--url", wire.url, status=(2,))
        self.assertEqual((report["unsent"], shown()["id"], shown()["incomplete"]), (0, event, True))
        self.assertGreater(report["unsent_files"], 0)
        self.server.admin.get(f"{self.job}/files/{sha256(content)}", status=404)
        have = (self.server.folder / "incoming" / sha256(content)).stat().st_size
        self.assertTrue(500_000 < have < len(content), have)
        with Wire(self.server) as wire:
            self.assertEqual(device.sync("--url", wire.url)["unsent_files"], 0)
        self.assertLess(wire.bytes, len(content) - have + 50_000)
        self.assertFalse(shown()["incomplete"])
        self.assertEqual(self.server.admin.raw("GET", shown()["pictures"][0]).data, content)

    def test_a_picture_with_a_flipped_byte_is_refused_both_ways(self):
        first, second = self.crew()
        content = picture()
        first.inspect("C1", content=content)

        def spoil(message):
            def flipped(data):
                return data.replace(content, content[:999] + bytes([content[999] ^ 1]) + content[1000:])
            message.body = flipped(message.body)
            status, kind, answer = message.deliver()
            return status, kind, flipped(answer)

        for device, receiver, words in ((first, self.server.record, []), (second, second, ["--fetch", "C1"])):
            with Meddler(self.server, spoil) as network:
                self.assertIn("does not match its hash", device.sync("--url", network.url, *words, status=(2,))["problems"][0])
            self.assertFalse(receiver.has(content))
            device.sync("--url", self.server.url)
            self.assertTrue(receiver.has(content))
        self.assert_agree([first, second])

    def test_a_cloned_device_starts_its_own_stream_and_a_fork_keeps_both_branches(self):
        (original,) = self.crew(1)
        shared = original.clean("C3")
        clone = Device(shutil.copytree(original.folder, self.folder / "clone"))
        events = [original.inspect("C1"), clone.inspect("C2", spots=1), original.clean("C3", "B")]
        writer = Writer(original)
        header, payload = writer.read(shared)
        fork = writer.add("cleaning", header["subject"], payload, [shared], stream=header["stream"], sequence=header["sequence"] + 1,
                          previous=shared)
        writer.save()
        self.sync_all([original, clone])
        self.assert_agree([original, clone])
        places = [query(self.server.record, "SELECT stream, sequence FROM events WHERE id = ?", it)[0] for it in (*events, fork)]
        self.assertNotEqual(places[0][0], places[1][0])
        self.assertEqual(places[0], places[3])
        self.assertEqual((clone.state("C1"), original.state("C2")), ("passed", "failed"))

    def test_a_server_that_is_restored_gets_back_all_that_it_lost(self):
        devices = self.crew()
        devices[0].inspect("C1")
        with Meddler(self.server, lambda it: None if it.route == "files" else it.deliver()) as network:
            devices[0].sync("--url", network.url, status=(2,))
        self.server.one("backup", self.folder / "backup")  # With an event, but not its picture.
        devices[0].sync("--url", self.server.url)
        devices.append(self.device("newcomer"))
        devices[2].sync()
        devices[2].hold("C2")
        devices[2].sync()
        self.server.admin.ask("POST", self.job + "/decisions", {"cable": "C2", "end": "A", "ruling": "replace"})
        self.sync_all(devices)
        before = devices[0].lines("cables")

        self.restore(self.folder / "backup")
        self.assertEqual(self.server.record.state("C2"), "todo")
        self.sync_all(devices)
        self.assertEqual(self.server.record.lines("cables"), before)
        self.assertEqual(self.server.record.one("show", "C2")["ends"]["A"]["concern"], "replace")
        self.assert_agree(devices)

    def test_a_restored_server_that_has_grown_past_a_devices_place_is_noticed(self):
        first, second = self.crew()
        self.server.one("backup", self.folder / "backup")
        first.clean("C1")
        first.sync()
        self.restore(self.folder / "backup")
        second.clean("C2")
        second.sync()
        report = first.sync()
        self.assertEqual((report["sent"], report["received"]), (1, 1))

    def test_clocks_in_1970_and_2099_change_nothing(self):
        past, future = self.device("past"), Device(self.folder / "future")
        in_1970, in_2099 = (["env", "FAKETIME_DONT_FAKE_MONOTONIC=1", "faketime", it] for it in ("1970-01-02", "2099-01-01"))
        future.one("enroll", self.server.invite("--name", "future"), before=in_2099)
        job = future.start_job()
        future.inspect("C1", spots=1, before=in_2099)
        future.sync(before=in_2099)
        past.sync(before=in_1970)
        past.clean("C1", before=in_1970)
        past.inspect("C1", before=in_1970)
        past.one("mate", "C1", "--end", "A", "--by", "Kim", before=in_2099)  # The clock jumps.
        past.sync(before=in_1970)
        future.sync(before=in_2099)
        cable = future.one("show", "C1")
        self.assertEqual([it["time"][:4] for it in cable["events"]], ["2099", "1970", "1970", "2099"])
        self.assertEqual((cable["ends"]["A"]["state"], cable["flags"]), ("mated", []))
        years = {it["name"]: it["clock_skew_s"] / 31557600 for it in self.server.admin.get(f"/jobs/{job}/devices")["devices"]}
        self.assertTrue(years["past"] < -50 and years["future"] > 10, years)
        self.assert_agree([past, future])

    def test_two_crews_on_one_plug_give_one_state_in_any_order(self):
        devices = self.crew(3)
        orders = list(itertools.permutations(range(3)))
        for number, order in enumerate(orders, 1):
            events = {device.inspect(f"C{number}", spots=spots) for device, spots in zip(devices, (0, 1, 0))}
            for index in order:
                devices[index].sync()
            cable = self.server.record.one("show", f"C{number}")
            self.assertEqual((cable["ends"]["A"]["state"], cable["ends"]["A"]["concern"]), ("failed", "conflict"))
            self.assertEqual({it["id"] for it in cable["events"]}, events)
        self.sync_all(devices)
        self.assert_agree(devices)
        self.assertEqual([it["concern"] for it in self.server.admin.get(self.job + "/queue")["waiting"]], ["conflict"] * len(orders))

    def test_ten_thousand_events_and_a_large_plan_cross_a_link_that_drops(self):
        first, second = self.device("first"), self.device("second")
        first.start_job(schedule(2000))
        writer = Writer(first)
        ((plan,),) = query(first, "SELECT payload FROM events WHERE kind = 'plan'")
        face = writer.read(first.clean("C1"))[1]["face"]
        for cable in (link["cables"][0] for link in json.loads(plan)["links"]):
            for _ in range(5):
                note = {"face": {**face, "label": cable["label"], "end": cable["ends"][0]["key"]}, "topic": "note", "text": "Seen"}
                writer.add("remark", "cable:" + cable["key"], note)
        writer.save()
        self.assertGreater(len(plan), 600_000)

        with Wire(self.server, lasts=500_000, ends=9_000_000) as wire:
            left = first.sync("--url", wire.url, status=(2,))["unsent"]
        self.assertTrue(1000 < left < 9000, left)
        with Meddler(self.server) as network:
            self.assertLessEqual(first.sync("--url", network.url)["sent"], left)
        self.assertLess(max(size for _, size in network.seen), 4_300_000)
        with Wire(self.server, lasts=500_000) as wire:
            self.assertGreater(second.sync("--url", wire.url)["received"], 10_000)
        self.assertGreater(wire.breaks, 10)
        self.assert_agree([first, second])

    def test_an_event_that_its_device_may_not_sign_has_no_effect_and_blocks_nothing(self):
        root, device = self.crew()
        device.hold("C1")
        self.assertIn("not granted", device.refusal("decide", "clean_again", "C1", "--end", "A", "--by", "Lee", answers="1234\n"))
        writer = Writer(device)
        fails = [it["id"] for it in device.one("show", "C1")["events"] if it["kind"] == "inspection"]
        header, payload = writer.read(fails[-1])
        writer.add("grant", "authority", {"device": writer.public, "power": "admit"})
        for ruling in ("exception", "clean_again"):
            bad = writer.add("decision", header["subject"],
                             {"face": payload["face"], "ruling": ruling, "inspections": fails, "reason": "Mine"},
                             fails[-1:], person="Lee")
        writer.add("cleaning", header["subject"], payload | {"method": "dry"}, [bad])
        writer.save()
        device.inspect("C2")
        self.sync_all([device, root])
        self.assert_agree([device, root])
        for side in (device, root, self.server.record):
            self.assertEqual((side.state("C1"), side.state("C2")), ("held", "passed"))
            self.assertIn("not allowed", side.event("C1", bad)["without_effect"])
            self.assertIsNone(side.event("C1", writer.previous)["without_effect"])

    def test_a_damaged_event_is_refused_with_its_reason_and_the_rest_go_on(self):
        (device,) = self.crew(1)
        events = [device.clean(f"C{number}") for number in (1, 2, 3)]
        change_payload(device, events[1], b"dry", b"wet")
        for sent in (2, 0):
            report = device.sync(status=(2,))
            self.assertEqual((report["sent"], report["unsent"]), (sent, 1))
            self.assertRegex(report["problems"][0], events[1] + ".*does not match")
        self.assertEqual(self.server.record.event("C3", events[2])["kind"], "cleaning")
        change_payload(device, events[1], b"wet", b"dry")
        device.sync()
        self.assert_agree([device])

    def test_a_login_page_is_no_receipt(self):
        (device,) = self.crew(1)
        device.inspect("C1")
        page = 200, "text/html", b"<html><body>Welcome to guest Wi-Fi</body></html>"
        stranger = self.new_server("stranger").start()
        answers = [page, (200, "application/json", page[2]), as_json({}), as_json({"protocol": 1}),
                   as_json({"protocol": 1, "outcomes": []}),
                   as_json({"protocol": 1, "outcomes": [{"name": "0" * 64, "state": "added"}]})]
        for answer in answers:
            with Meddler(self.server, lambda it: answer if it.route == "events" else it.deliver()) as network:
                self.assertEqual(device.sync("--url", network.url, status=(2,))["unsent"], 1)
        for meddle, words in ((lambda it: page, "login"), (Message.deliver, "not this device's server")):
            with Meddler(self.server, meddle, stranger.folder / "tls.pem") as network:
                self.assertIn(words, device.sync("--url", network.url, status=(2,))["error"])
            self.assertEqual({route for route, _ in network.seen}, {"hello"})
        self.assertEqual(device.sync("--url", self.server.url)["sent"], 1)

    def test_a_full_disk_refuses_clearly_on_both_sides(self):
        (device,) = self.crew(1)
        content = picture(padding=9_000_000)
        small_disk = ["prlimit", "--fsize=8000000"]
        self.assertIn("disk is full", device.refusal("inspect", "C1", "--end", "A", "--by", "Kim", device.file(content), before=small_disk))
        self.assertEqual((device.state("C1"), device.one("status")["unsent"]), ("todo", 0))
        device.inspect("C1", content=content)
        self.server.stop()
        self.server.start(before=small_disk)
        report = device.sync("--free", status=(2,))
        self.assertIn("server's disk is full", report["error"])
        self.assertTrue(report["unsent_files"] > 0 and device.has(content))
        self.server.stop()
        self.server.start()
        device.sync()
        self.assert_agree([device])

    def test_only_what_is_in_a_finished_backup_is_freed(self):
        (device,) = self.crew(1)
        early, late = picture(), picture()
        device.inspect("C1", content=early)
        device.hold("C3")
        self.assertEqual(device.sync("--free")["freed_files"], 0)
        self.server.refusal("backup", self.folder / "backup", before=["prlimit", "--fsize=40000"])
        self.assertEqual(device.sync("--free")["freed_files"], 0)
        self.assertIn("not a finished backup", self.new_server("hasty").refusal("restore", self.folder / "backup"))
        self.server.one("backup", self.folder / "backup")
        device.inspect("C2", content=late)
        report = device.sync("--free")
        self.assertEqual((report["freed_files"], report["not_backed_up"], device.has(early), device.has(late)), (1, 1, False, True))

        self.restore(self.folder / "backup")
        device.sync()
        self.assert_agree([device])
        device.sync("--fetch", "C1")
        self.assertTrue(device.has(early) and self.server.record.has(late))

    def test_each_stored_format_opens_whole_and_syncs(self):
        for fixture in sorted(FIXTURES.glob("format-*")):
            self.server = self.new_server("for-" + fixture.name).start()
            old = Device(self.folder / fixture.name)
            shutil.copytree(fixture / "evidence", old.folder / "evidence")
            subprocess.run(["/usr/bin/python3", "-c", "import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.stdin.read())",
                            old.folder / "record.db"], input=(fixture / "record.sql").read_bytes(), check=True)
            query(old, "DELETE FROM own_streams")  # A fixture has no key.
            events = query(old, EVERYTHING)
            old.one("enroll", self.server.invite())
            self.assertEqual(query(old, EVERYTHING), events)
            self.assertEqual(old.sync()["sent"], len(events))
            self.assertEqual(self.server.record.state("L1"), "passed")
            self.assert_agree([old])

    def test_what_a_later_version_wrote_is_passed_on_or_refused_untouched(self):
        first, second = self.crew()
        writer = Writer(first)
        subject = writer.read(first.clean("C1"))[0]["subject"]
        later = [writer.add("hologram", subject, {"depth": 3}), writer.add("cleaning", subject, {}, format=2)]
        self.assertIn("protocol 2", second.refusal("bundle", "read", writer.bundle(protocol=2)))
        writer.save()
        self.sync_all([first, second])
        self.assertEqual([bool(second.event("C1", it)["without_effect"]) for it in later], [True, True])
        self.assertIn(b"version 1", self.server.admin.raw("POST", "/sync/v2/hello", {}).data)
        query(second, "PRAGMA user_version = 99")
        before = (second.folder / "record.db").read_bytes()
        self.assertIn("format 99", second.refusal("sync"))
        self.assertEqual((second.folder / "record.db").read_bytes(), before)

    def test_a_revoked_device_keeps_its_work_which_counts_no_more(self):
        root, lost = self.crew()
        lost.inspect("C1")
        lost.sync()
        self.server.one("backup", self.folder / "backup")
        pending = lost.inspect("C2")
        self.server.one("revoke", "device1")
        report = lost.sync(status=(2,))
        self.assertEqual((report["unsent"], report["unsent_files"], lost.state("C2")), (1, 1, "passed"))
        self.assertIn("revoked", report["error"])
        self.assertIn("revoked", lost.refusal("enroll", self.server.invite()))
        lost.one("bundle", "write", self.folder / "lost.ferrule")
        self.assertIn("revoked", self.server.refusal("bundle", "read", self.folder / "lost.ferrule"))

        root.one("bundle", "read", self.folder / "lost.ferrule")
        root.sync()
        self.assertEqual((self.server.record.state("C1"), self.server.record.state("C2")), ("passed", "todo"))
        self.assertIn("not allowed", self.server.record.event("C2", pending)["without_effect"])
        self.assert_agree([root])
        self.restore(self.folder / "backup")
        root.sync()
        self.assertIn("revoked", json.dumps(lost.sync(status=(2,))))
        self.assertEqual([it["revoked"] for it in self.server.lines("devices")], [False, True])

    def test_a_stick_goes_both_ways_with_no_network_and_one_device_carries_another(self):
        self.server.stop()
        stick = self.folder / "stick"
        stick.mkdir()
        first, second = Device(self.folder / "first"), Device(self.folder / "second")
        first.start_job()
        for device in (first, second):
            device.one("enroll", self.server.invite(), "--offline")
            device.one("bundle", "write", stick)

        def round_trip(devices):
            taken = self.server.lines("bundle", "read", stick)
            self.assertEqual([(it["events"], it["files"]) for it in self.server.lines("bundle", "read", stick)], [(0, 0)] * len(taken))
            answer = self.server.one("bundle", "write", stick)["file"]
            for device in devices:
                self.assertEqual(pick(device.one("bundle", "read", answer), "unsent", "unsent_files"), [0, 0])
                self.assertEqual(device.one("bundle", "read", answer)["events"], 0)

        round_trip([first, second])
        second.hold("C1")
        first.inspect("C2", content=picture(padding=5_000_000))
        self.assertEqual(second.one("bundle", "write", self.folder / "handed.ferrule")["unsent"], 6)
        first.one("bundle", "read", self.folder / "handed.ferrule")
        first.one("bundle", "write", stick)
        round_trip([first, second])
        self.assertEqual((first.state("C1"), second.state("C2")), ("held", "passed"))
        self.assert_agree([first, second])
        self.server.start()
        self.assertEqual(pick(second.sync(), "sent", "received", "files_sent"), [0, 0, 0])

    def test_a_bundle_that_is_cut_off_or_changed_gives_nothing(self):
        first, second = self.crew()
        first.hold("C1")
        whole = Path(first.one("bundle", "write", self.folder / "whole.ferrule")["file"]).read_bytes()
        chance = random.Random(1)
        places = [0, 20, 30, len(whole) - 65, len(whole) - 1, *(chance.randrange(len(whole)) for _ in range(6))]
        for place, reader in zip(places, itertools.cycle([second, self.server])):
            for spoiled in (whole[:place], whole[:place] + bytes([whole[place] ^ 4]) + whole[place + 1:]):
                file = first.file(spoiled, ".ferrule")
                self.assertRegex(reader.refusal("bundle", "read", file), f"{file}.*Nothing was taken")
        self.assertEqual((second.state("C1"), self.server.record.state("C1")), ("todo", "todo"))
        stranger = Device(self.folder / "stranger")
        stranger.start_job()
        self.assertIn("not enrolled", self.server.refusal("bundle", "read", stranger.one("bundle", "write", self.folder)["file"]))
        self.assertEqual([it for it in os.listdir(self.folder) if it.startswith(".")], [])


if __name__ == "__main__":
    unittest.main()
