#!/usr/bin/python3
"""Two nodes behind HAProxy, while they and their engines are killed. `./dev nodes-test` runs this, and CI adds --short."""
import collections
import io
import itertools
import json
import os
import random
import signal
import sys
import threading
import time
import unittest
import zipfile
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import server_test
import simulation_test
from network import Meddler
from nodes import Nodes, object_store, until
from operating_test import metrics_of
from rig import PASSWORD, Caller, Device, Server, SiteTest, cluster, pick, picture, schedule, serials, sha256, upload
from store_file import change_payload, query

FAULTS = ["node killed", "PostgreSQL killed", "node killed", "SeaweedFS killed", "node killed"]


class OnNodes(SiteTest):
    kind_of_server = Nodes

    def kill(self, fault):
        if fault == "node killed":
            running = [it for it in self.server.nodes if it.process]
            random.Random(len(self.server.log.read_text())).choice(running).stop()
        else:
            (cluster() if fault == "PostgreSQL killed" else object_store()).stop()

    def recover(self, fault):
        if fault != "node killed":
            (cluster() if fault == "PostgreSQL killed" else object_store()).start()
        for node in self.server.nodes:
            if not node.process:
                self.server.start_node(node)
        self.server.wait_until_up()

    def at(self, node, caller):
        """The same session, at one node."""
        return Caller(self.server.nodes[node], caller.headers)

    def sync_at(self, node, device, *words, **more):
        return device.sync("--url", self.server.nodes[node].url, *words, **more)


class Simulation(OnNodes, simulation_test.Simulation):
    """The devices would hide a loss by sending their work again, so each receipt is also looked up in the engines after each fault."""
    must_happen = [*(it for it in simulation_test.Simulation.must_happen if it != "server killed"), *FAULTS, "events found",
                   "files found"]

    def setUp(self):
        super().setUp()
        self.faults, self.receipts = itertools.cycle(FAULTS), {"events": set(), "files": set()}
        self.in_flight, self.devices, self.steps_done = threading.Event(), [], 0

    def meddle(self, message):
        if message.route in self.receipts:
            self.in_flight.set()
        answer = super().meddle(message)
        if answer and answer[0] == 200 and message.route in self.receipts:
            self.receipts[message.route] |= {it["name"] for it in json.loads(answer[2])["outcomes"] if it["state"] in ("added", "known")}
        return answer

    def check_receipts(self):
        events, files = set(self.receipts["events"]), set(self.receipts["files"])
        self.assertEqual(events - set(cluster().ask(self.server.database, "SELECT id FROM ferrule_events").split()), set())
        self.assertEqual(files - set(cluster().ask(self.server.database, "SELECT hash FROM ferrule_files WHERE held").split()), set())
        for name in files:
            path = f"{self.server.prefix}/evidence/{name[:2]}/{name}"
            until(lambda: sha256(object_store().ask("GET", path)[1]) == name, path)  # It loads its volumes one by one.
        self.happened["events found"] += len(events)
        self.happened["files found"] += len(files)

    def restore(self, backup):
        self.check_receipts()
        super().restore(backup)
        self.receipts = {"events": set(), "files": set()}

    def crash(self, _):
        """Kills something while three devices are sending new work."""
        fault, senders = next(self.faults), self.chance.sample(self.devices, 3)
        for device in senders:
            self.attempt(device, "inspect", f"C{self.chance.randint(1, simulation_test.CABLES)}", "--end", "A", "--by", "Kim",
                         device.file(picture(padding=200_000)))
        self.in_flight.clear()
        with ThreadPoolExecutor() as pool:
            syncs = [pool.submit(it.run, "sync") for it in senders]
            until(lambda: self.in_flight.is_set() or all(it.done() for it in syncs), "a sync")
            time.sleep(self.chance.uniform(0, 0.05))
            self.kill(fault)
        self.recover(fault)
        self.happened[fault] += 1
        self.check_receipts()

    def step(self, devices):
        self.devices, self.steps_done = devices, self.steps_done + 1
        if self.steps_done % 20 == 0:
            self.crash(None)
        super().step(devices)

    def assert_agree(self, devices):
        self.check_receipts()
        super().assert_agree(devices)
        orders = [query(it, "SELECT number, id FROM events") for it in self.server.nodes if Caller(it).raw("GET", "/health").status == 200]
        self.assertEqual(orders, [query(self.server.record, "SELECT number, id FROM events")] * 2)


class Disturbed(OnNodes):
    """Kills and restarts a node or an engine before every few syncs and requests. The tests' own clients do not retry, so
    unlike the simulation this never strikes in the middle of one."""
    faults = itertools.cycle(FAULTS)
    happened = collections.Counter()

    def setUp(self):
        super().setUp()
        self.chance = random.Random(self.id())
        for kind, name in ((Device, "sync"), (Caller, "ask")):
            self.enterContext(mock.patch.object(kind, name, self.disturbed(getattr(kind, name))))

    def disturbed(self, method):
        def call(*words, **more):
            if threading.active_count() == 1 and self.server.balancer and self.chance.random() < 0.2:
                fault = next(self.faults)
                self.kill(fault)
                self.recover(fault)
                self.happened[fault] += 1
            return method(*words, **more)
        return call

    @classmethod
    def tearDownClass(cls):
        print(f"\nSo far in the server's suite: {dict(cls.happened)}")


class Syncing(Disturbed, server_test.Syncing):
    pass


class Guards(Disturbed, server_test.Guards):
    pass


class Api(Disturbed, server_test.Api):
    pass


class Running(Disturbed, server_test.Running):
    """Two of its tests reach into one server's folder. Here they reach into the engines instead."""

    def test_what_rots_on_the_server_is_sent_again(self):
        device, other = self.crew()
        contents = [picture(), picture()]
        for cable, content in zip(("C1", "C2"), contents):
            device.inspect(cable, content=content)
        event = device.clean("C3")
        device.sync()
        self.server.wait_until_up()
        object_store().ask("PUT", self.server.object_of(contents[0]), contents[0][:-9])
        self.assertIn(sha256(contents[0]), self.server.refusal("backup", self.folder / "backup"))
        object_store().ask("DELETE", self.server.object_of(contents[1]))
        for node in self.server.nodes:
            change_payload(node, event, b"dry", b"wet")
        self.assertIn("left as it is", self.server.refusal("backup", self.folder / "backup"))
        self.sync_at(1, other, "--fetch", "C2", status=(0, 2))
        self.assertEqual(self.sync_at(0, device)["files_sent"], 2)
        other.sync()
        self.assertTrue(other.has(contents[1]))
        self.assert_agree([device, other])
        self.assertEqual([it.one("verify")["problems"] for it in self.server.nodes], [[], []])

    def test_on_postgresql_the_database_is_the_record(self):
        devices = self.crew()
        devices[0].hold("C1")
        self.sync_all(devices)
        self.server.stop()
        for file in self.folder.glob("server*/record.db*"):
            file.unlink()
        self.server.start()
        self.assert_agree(devices)
        self.assertEqual(len(self.server.admin.get(self.job + "/queue")["waiting"]), 1)


class Sharing(OnNodes):
    def test_no_receipt_is_given_while_its_engine_is_down(self):
        self.server.stop()
        self.server.start("--metrics", "127.0.0.1:0")
        (device,) = self.crew(1)
        node = self.server.nodes[1]
        for fault, unsent, health, ups in (("PostgreSQL killed", 1, 503, [0, 1]), ("SeaweedFS killed", 0, 200, [1, 0])):
            content = picture()
            device.inspect("C1", content=content)
            self.kill(fault)
            try:
                report = self.sync_at(1, device, status=(2,))
                self.assertEqual((report["unsent"], report["unsent_files"] > 0), (unsent, True))
                self.assertEqual(Caller(node).raw("GET", "/health").status, health)
                self.assertEqual(pick(metrics_of(node), "ferrule_database_up", "ferrule_bucket_up"), ups)
            finally:
                self.recover(fault)
            self.assertEqual(pick(self.sync_at(0, device), "unsent", "unsent_files"), [0, 0])
            self.assertEqual(object_store().ask("GET", self.server.object_of(content)), (200, content))

    def test_of_two_decisions_on_one_view_only_one_is_taken(self):
        (device,) = self.crew(1)
        admin = self.server.admin
        for cable in ("C1", "C2", "C3", "C4"):
            device.hold(cable)
            self.sync_at(0, device)
            seal = self.at(1, admin).get(self.job + "/cable", label=cable)["seal"]
            with ThreadPoolExecutor() as pool:
                answers = list(pool.map(lambda node: self.at(node, admin).raw("POST", f"/api/v1{self.job}/decisions", {
                    "cable": cable, "end": "A", "ruling": ["clean_again", "test_mating"][node], "seal": seal}), (0, 1)))
            self.assertEqual(sorted(it.status for it in answers), [200, 400])
            self.assertIn(b"look at it again", max(answers, key=lambda it: it.status).data)

    def test_each_node_has_its_own_stream_and_never_forks_it(self):
        (device,) = self.crew(1)
        admin, node = self.server.admin, self.server.nodes[1]

        def set_cleanings(at, count):
            self.at(at, admin).ask("PUT", self.job + "/policy", {"settings": {"allowed_cleanings": count}})

        set_cleanings(0, "2")
        set_cleanings(1, "4")
        # Taking the index back is what a kill between PostgreSQL's commit and the node's own does.
        node.stop()
        saved = {it: it.read_bytes() for it in node.folder.glob("record.*")}
        self.server.start_node(node)
        set_cleanings(1, "5")
        node.stop()
        for file, content in saved.items():
            file.write_bytes(content)
        self.server.start_node(node)
        set_cleanings(1, "6")
        streams = query(self.server.record, "SELECT stream, sequence FROM events WHERE kind = 'policy' AND person = 'Ada' ORDER BY number")
        self.assertEqual(streams[2:], [(streams[1][0], streams[1][1] + it) for it in (1, 2)])
        self.assertNotEqual(streams[0][0], streams[1][0])
        self.sync_at(0, device)
        self.assert_agree([device])

    def test_wrong_passwords_count_at_all_nodes_by_the_clients_true_address(self):
        self.server.admin.get("/session")
        for number in range(20):
            Caller(self.server, address="127.0.0.3").ask("POST", "/session", {"name": f"Nobody {number}", "password": "a guess"},
                                                         status=401)
        guesser = Caller(self.server, address="127.0.0.3")
        until(lambda: guesser.raw("POST", "/api/v1/session", {"name": str(next(serials)), "password": "no"}).status == 429, "the limit")
        Caller(self.server, address="127.0.0.4").ask("POST", "/session", {"name": "Ada", "password": PASSWORD})
        self.assertGreaterEqual(self.server.log.read_text().count("127.0.0.3 POST /api/v1/session 401"), 20)

    def test_large_files_pass_when_each_message_goes_to_another_node(self):
        first, second = self.crew()
        content = picture(padding=9_000_000)
        first.inspect("C1", content=content)
        with Meddler(self.server) as network:
            self.assertEqual(first.sync("--url", network.url)["unsent_files"], 0)
            second.sync("--url", network.url)
            second.sync("--fetch", "C1")
            self.assertLessEqual([route for route, _ in network.seen].count("files"), 5)
        self.assertTrue(second.has(content))
        self.assertEqual(cluster().ask(self.server.database, "SELECT count(*) FROM ferrule_pieces"), "0")

    def test_what_an_upload_teaches_one_node_holds_at_the_other(self):
        admin, odd = self.server.admin, schedule().replace("A Device", "Von").replace("B Device", "Nach")
        made = self.at(0, admin).ask("POST", "/jobs", {**upload("Halle.csv", odd), "mapping": {"A Device": "Von", "B Device": "Nach"}})
        job = "/jobs/" + made["job_id"]
        revised = odd + "C7,A,R1,S7,1,A,R9,LEAF,7,LC/UPC simplex,OM4,5\n"
        self.assertEqual(self.at(1, admin).ask("POST", job + "/schedule", upload("Halle.csv", revised))["added"], 1)

    def test_a_download_that_one_node_made_is_listed_sent_and_removed_by_the_other(self):
        (device,), content = self.crew(1), picture(padding=9_000_000)  # The package then has two parts.
        device.inspect("C1", content=content)
        device.sync()
        maker, other = (self.at(node, self.server.admin) for node in (0, 1))
        route = self.job + "/downloads"
        replaced, made = (it.ask("POST", route, {"what": "package"})["id"] for it in (other, maker))
        until(lambda: other.get(route)["downloads"][0]["state"] in ("ready", "failed"), "the package")
        self.server.nodes[0].stop()
        (listed,) = other.get(route)["downloads"]
        self.assertEqual(pick(listed, "id", "state", "outdated"), [made, "ready", False], listed)
        with zipfile.ZipFile(io.BytesIO(other.raw("GET", listed["url"]).data)) as package:
            self.assertIn(sha256(content), [sha256(package.read(it)) for it in package.namelist()])

        def statuses(download):
            return [object_store().ask("HEAD", f"{self.server.prefix}/downloads/{download}/{part}")[0] for part in (0, 1)]

        self.assertEqual(statuses(made), [200, 200])
        self.assertEqual(other.ask("DELETE", f"{route}/{made}")["downloads"], [])
        until(lambda: statuses(made) + statuses(replaced) == [404] * 4, "the parts to go")

    def test_a_node_gives_back_what_a_restored_database_lacks(self):
        (device,) = self.crew(1)
        events = device.one("status")["events"]
        device.clean("C1")
        self.sync_at(0, device)
        self.server.nodes[1].stop()
        cluster().ask(self.server.database, f"DELETE FROM ferrule_events WHERE number > {events}; "
                                            f"SELECT setval('ferrule_events_number_seq', {events})")
        self.assertEqual(Caller(self.server.nodes[0]).raw("GET", "/health").status, 200)
        self.assert_agree([device])

    def test_a_backup_refills_an_emptied_bucket(self):
        (device,) = self.crew(1)
        content = picture()
        device.inspect("C1", content=content)
        device.sync()
        self.server.one("backup", self.folder / "backup")
        device.sync("--free")
        self.assertFalse(device.has(content))
        self.server.stop()
        for path in (self.server.prefix + "/server", self.server.object_of(content)):
            object_store().ask("DELETE", path)
        self.assertIn("ferrule-server repair", self.server.refusal("serve", "--listen", "127.0.0.1:0"))
        self.server.one("repair")
        self.assertEqual([it["id"] for it in self.server.one("verify", status=(1,))["problems"]], [sha256(content)])
        self.server.one("backup", self.folder / "backup")
        self.server.start()
        self.assertEqual(self.server.admin.raw("GET", f"/api/v1{self.job}/files/{sha256(content)}").data, content)

    def test_a_node_that_is_set_up_wrongly_does_not_start(self):
        def refusal(node, **variables):
            return node.refusal("serve", "--listen", "127.0.0.1:0", env={**os.environ, **variables}, timeout=120)

        node = self.server.node_in(self.folder / "third")
        self.assertIn("lacks the device.key", refusal(node))
        (self.server.give_secrets_to(node).folder / "tls.pem").unlink()
        self.assertIn("lacks tls.pem", refusal(node))
        self.server.give_secrets_to(node)
        self.assertIn("give --evidence " + self.server.evidence, refusal(Server(node.folder, database=node.database)))
        self.assertIn("SignatureDoesNotMatch", refusal(node, AWS_SECRET_ACCESS_KEY="mistyped"))
        stranger = Server(self.folder / "stranger", database=cluster().new_database(), evidence=node.evidence)
        self.assertIn("another server's evidence", refusal(stranger))

    def test_one_command_moves_to_the_engines_and_one_back(self):
        self.server.stop()
        self.server = Server(self.folder / "alone", self.server.port, "").start()
        self.addCleanup(self.server.stop)
        (device,), admin, contents = self.crew(1), self.server.admin, []
        back = Server(self.folder / "back", self.server.port, "")
        self.addCleanup(back.stop)
        for target in (self.new_server("engines", port=self.server.port), back):
            contents.append(picture())
            device.inspect("C1", content=contents[-1])
            device.sync()
            engines = ["--to-database", target.database, "--to-evidence", target.evidence] if target.evidence else []
            self.assertEqual(self.server.one("move", target.folder, *engines)["events"], device.one("status")["events"])
            self.assertEqual(self.server.stop(signal.SIGTERM), 0)
            self.server = target.start()
            for content in contents:
                self.assertEqual(admin.raw("GET", f"/api/v1{self.job}/files/{sha256(content)}").data, content)
            self.assertEqual(pick(device.sync(), "sent", "files_sent"), [0, 0])
            self.assert_agree([device])


if __name__ == "__main__":
    tests = ["Sharing", "Syncing", "Running", "Guards", "Api", "Simulation"]
    if "--short" in sys.argv:
        sys.argv.remove("--short")
        Simulation.steps = 100  # Enough for each fault to strike once.
        tests = ["Simulation", "Sharing.test_of_two_decisions_on_one_view_only_one_is_taken",
                 "Sharing.test_one_command_moves_to_the_engines_and_one_back"]
    unittest.main(defaultTest=tests, verbosity=2)
