#!/usr/bin/python3
"""What an administrator relies on: scheduled backups, metrics, a balancer's word on its clients, and moving the record."""
import http.client
import os
import shutil
import signal
import socket
import unittest
import urllib.parse

from nodes import until
from rig import Caller, Server, SiteTest, cluster, pick, picture, schedule, sha256, trusting, upload

EVERY_SECOND = "--backup-every", str(1 / 3600)


def metrics_of(server):
    address = urllib.parse.urlsplit(server.metrics)
    connection = http.client.HTTPConnection(address.hostname, address.port, timeout=60)
    connection.request("GET", address.path)
    lines = connection.getresponse().read().decode().splitlines()
    connection.close()
    return {name: float(value) for name, value in (it.rsplit(" ", 1) for it in lines if not it.startswith("#"))}


def days_later(days):
    """The server itself must be the test's child, so the library is loaded without the faketime program."""
    return ["env", "LD_PRELOAD=/usr/$LIB/faketime/libfaketime.so.1", f"FAKETIME=+{days}d", "FAKETIME_DONT_FAKE_MONOTONIC=1"]


class Operating(SiteTest):
    def restart(self, *words, **more):
        self.assertEqual(self.server.stop(signal.SIGTERM), 0)
        self.server.start("--metrics", "127.0.0.1:0", *words, **more)

    def test_it_backs_itself_up_and_says_when_it_cannot(self):
        (device,), disk, content = self.crew(1), self.folder / "disk", picture()
        disk.write_text("A file stands in for a disk that is not mounted.")
        self.restart("--backup", disk / "backup", *EVERY_SECOND)
        until(lambda: "The server's last backup failed: " + str(disk) in self.server.log.read_text(), "the warning")
        self.assertEqual(pick(metrics_of(self.server), "ferrule_backup_overdue", "ferrule_backup_last_success_timestamp_seconds"), [1, 0])
        self.assertIn("backup failed", self.server.admin.get("/backup")["warning"])
        device.inspect("C1", content=content)
        device.sync("--free")
        self.assertTrue(device.has(content))
        disk.unlink()
        until(lambda: device.run("sync", "--free") and not device.has(content), "a backup that lets the device free its picture")
        until(lambda: self.server.admin.get("/backup")["warning"] is None, "the warning to go")
        self.restore(disk / "backup")
        self.assert_agree([device])

    def test_it_says_when_no_backup_has_been_made_for_two_days(self):
        def warning_after(days):
            self.server.stop()
            self.server.start(before=days_later(days))
            return self.server.sign_in("Ada").get("/backup")["warning"]

        self.assertEqual(self.server.admin.get("/backup"), {"finished": None, "warning": None})
        self.assertIn("never been backed up", warning_after(3))
        self.server.one("backup", self.folder / "backup")
        self.assertIsNone(warning_after(1))
        self.assertIn("not been backed up since " + self.server.sign_in("Ada").get("/backup")["finished"], warning_after(3))

    def test_a_weekly_backup_is_not_overdue_three_days_after_one_made_by_hand(self):
        self.server.admin.get("/session")
        self.server.one("backup", self.folder / "backup")
        self.server.stop()
        self.server.start("--backup", self.folder / "backup", "--backup-every", "168", before=days_later(3))
        admin = self.server.sign_in("Ada")
        until(lambda: admin.get("/backup")["warning"] is None, "the warning to go", patience=20)

    def test_a_backup_gives_back_a_picture_that_no_device_has_any_more(self):
        (device,), content = self.crew(1), picture()
        device.inspect("C1", content=content)
        device.sync()
        self.server.one("backup", self.folder / "backup")
        device.sync("--free")
        (self.server.folder / "evidence" / sha256(content)[:2] / sha256(content)).write_bytes(content[:-1])
        self.assertEqual([it["id"] for it in self.server.one("verify", status=(1,))["problems"]], [sha256(content)])
        self.server.one("backup", self.folder / "backup")
        self.assertEqual(self.server.admin.raw("GET", f"/api/v1{self.job}/files/{sha256(content)}").data, content)
        self.assertEqual(pick(self.server.one("verify"), "ok", "evidence_elsewhere"), [True, 0])

    def test_an_upload_is_not_blamed_for_a_damaged_record(self):
        admin = self.server.admin
        (self.server.folder / "needs-repair").write_text("a page is torn")
        self.assertIn("ferrule-server repair", admin.ask("POST", "/jobs", upload("Hall.csv", schedule()), status=503)["error"])

    def test_the_metrics_count_requests_and_the_record(self):
        self.restart()
        device = self.device("device")
        job = device.start_job(name='Hall "A"')
        device.sync()
        for path in ("/api/v1/jobs", "/nothing", "/else"):
            Caller(self.server).raw("GET", path)
        metrics = metrics_of(self.server)
        self.assertEqual(metrics[f'ferrule_events{{job_id="{job}",job_name="Hall \\"A\\""}}'], device.one("status")["events"])
        self.assertEqual(pick(metrics, 'ferrule_requests_total{route="GET /api/v1/jobs",status="401"}',
                              'ferrule_requests_total{route="",status="404"}', "ferrule_database_up",
                              'ferrule_request_duration_seconds_count{route="POST /sync/v1/done"}'), [1, 2, 1, 1])
        (synced,) = [value for name, value in metrics.items() if name.startswith("ferrule_device_last_sync")]
        self.assertAlmostEqual(synced, self.server.log.stat().st_mtime, delta=600)

    def test_only_a_balancer_is_believed_about_its_client(self):
        def logged_address(source, header):
            with socket.create_connection(("127.0.0.1", self.server.port), 60, (source, 0)) as plain:
                try:
                    plain.sendall(header)
                    with trusting().wrap_socket(plain) as line:
                        line.sendall(b"GET /nothing HTTP/1.1\r\nHost: x\r\n\r\n")
                        line.recv(1)
                except OSError:
                    return None
            return self.server.log.read_text().splitlines()[-1].split()[2]

        def version_2(command, family, rest):
            return b"\r\n\r\n\0\r\nQUIT\n" + bytes([command, family]) + len(rest).to_bytes(2, "big") + rest

        self.restart("--balancer", "127.0.0.8/30")
        named = b"PROXY TCP4 127.0.0.77 127.0.0.1 5 8443\r\n"
        for source, header, address in (("127.0.0.11", named, "127.0.0.77"), ("127.0.0.12", named, None), ("127.0.0.12", b"", "127.0.0.12"),
                                        ("127.0.0.8", b"", None), ("127.0.0.8", b"PROXY UNKNOWN\r\n", "127.0.0.8"),
                                        ("127.0.0.8", named.replace(b"77", b"777"), None), ("127.0.0.8", b"PROXY " + b"x" * 200, None),
                                        ("127.0.0.8", version_2(0x21, 0x11, bytes([127, 0, 0, 78]) + bytes(20)), "127.0.0.78"),
                                        ("127.0.0.8", version_2(0x21, 0x21, bytes(15) + b"\1" + bytes(20)), "::1"),
                                        ("127.0.0.8", version_2(0x20, 0, b""), "127.0.0.8"),
                                        ("127.0.0.8", version_2(0x21, 0x11, b"\1"), None)):
            self.assertEqual(logged_address(source, header), address, (source, header))
        self.assertIn("Turn on its PROXY protocol", self.server.log.read_text())
        self.assertIn("--balancer takes", self.server.refusal("serve", "--listen", "127.0.0.1:0", "--balancer", "127.0.0.1/33"))

    def test_a_move_takes_everything_and_closes_the_old_server(self):
        (device,), admin = self.crew(1), self.server.admin
        for number, database in enumerate([cluster().new_database(), ""]):
            device.inspect("C1")
            device.sync()
            old, new = self.server, self.new_server(f"moved{number}", port=self.server.port, database=database)
            self.assertIn("not empty", old.refusal("move", device.folder))
            old.one("move", new.folder, *(["--to-database", database] if database else []))
            device.clean("C2")
            self.assertIn("has moved, to " + str(new.folder), device.refusal("sync"))
            old.stop()
            self.assertIn("has moved", old.refusal("serve", "--listen", "127.0.0.1:0"))
            self.server = new.start()
            self.assertEqual(pick(device.sync(), "sent", "files_sent"), [1, 0])
            self.assertEqual(admin.get("/session")["name"], "Ada")
            self.assert_agree([device])

    def test_a_move_that_fails_leaves_the_server_working_and_can_be_run_again(self):
        (device,), new = self.crew(1), self.new_server("new", database="")
        self.assertIn("cannot", self.server.refusal("move", new.folder, before=["prlimit", "--fsize=100000"]))
        self.assertIn("cut short", new.refusal("serve", "--listen", "127.0.0.1:0"))
        device.inspect("C1")
        device.sync()
        self.server.one("move", new.folder)
        self.server = new
        self.assert_agree([device])

    def test_a_backup_has_every_file_of_several_pages_once(self):
        (device,) = self.crew(1)
        device.start_job(name="Hall B")
        files = [device.file(f"Note {number}", ".txt") for number in range(1100)]
        device.lines("attach", *files[:1050], "--to-job", "--job", "Hall A", "--by", "Kim")
        device.lines("attach", *files[1000:], "--to-job", "--job", "Hall B", "--by", "Kim")
        device.sync()
        names = {it.name for it in device.folder.glob("evidence/*/*")}
        self.assertEqual(self.server.one("backup", self.folder / "backup")["files"], len(names))
        self.restore(self.folder / "backup")
        self.assertEqual({it.name for it in self.server.folder.glob("evidence/*/*")}, names)
        self.assertEqual(device.sync()["files_sent"], 0)

    def test_a_restart_of_postgresql_lets_no_two_servers_write(self):
        self.server = first = self.new_server("first", database=cluster().new_database()).start()
        second = Server(shutil.copytree(first.folder, self.folder / "second"), database=first.database)
        self.addCleanup(second.stop)
        (device,) = self.crew(1)
        cluster().stop()
        cluster().start()
        device.sync()
        self.assertIn("another server is serving", second.refusal("serve", "--listen", "127.0.0.1:0", timeout=60))
        cluster().stop()
        cluster().start()
        second.start()
        device.clean("C1")
        self.assertEqual(device.run("sync").returncode, 2)
        self.assertEqual(device.one("status")["unsent"], 1)
        second.stop()
        device.sync()
        self.assertEqual(device.one("status")["unsent"], 0)

    def test_a_second_server_needs_a_bucket_and_a_bucket_needs_an_address(self):
        first = self.new_server("first", database=cluster().new_database()).start()
        second = Server(shutil.copytree(first.folder, self.folder / "second"), database=first.database)
        self.assertIn("only with their evidence in a bucket", second.refusal("serve", "--listen", "127.0.0.1:0"))
        bare = {name: value for name, value in os.environ.items() if not name.startswith("AWS_")}
        for database, bucket, words in ((cluster().new_database(), "s3://site", "set AWS_ENDPOINT_URL"), ("", "s3://site", "only if"),
                                        (first.database, "site", "s3://BUCKET")):
            self.assertIn(words, Server(self.folder / "third", database=database, evidence=bucket).refusal("invite", "--url", first.url,
                                                                                                           env=bare))


if __name__ == "__main__":
    unittest.main()
