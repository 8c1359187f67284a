#!/usr/bin/python3
"""A large plan is revised by edits, which give every device the same plan as the whole schedule would."""
import json
import random
import unittest

from other_writer import Writer
from rig import Device, SiteTest, schedule, serials
from store_file import query

CABLES = 300


class Revisions(SiteTest):
    def setUp(self):
        super().setUp()
        self.heading, *self.rows = schedule(CABLES).splitlines(keepends=True)
        self.lead, self.handheld = self.crew(2, self.text())

    def text(self):
        return self.heading + "".join(self.rows)

    def revise(self, device=None):
        device = device or self.lead
        return device.one("import", device.file(self.text().encode(), ".csv"))

    def move(self, index, port):
        self.rows[index] = self.rows[index].replace(",1,A,R9", f",{port},A,R9")

    def plan_of(self, device):
        return [(it["id"], it["length_m"], [end["port"] for end in it["ends"].values()]) for it in device.lines("cables")]

    def assert_as_if_imported_whole(self, *devices):
        fresh = Device(self.folder / f"fresh{next(serials)}")
        fresh.start_job(self.text())
        expected = self.plan_of(fresh)
        for device in devices:
            self.assertEqual(self.plan_of(device)[:len(expected)], expected)
            self.assertEqual(device.one("status")["links"], len(expected))
            self.assertEqual(device.one("verify")["problems"], [])

    def revisions(self, device):
        return query(device, "SELECT kind, length(payload) FROM events WHERE subject = 'plan' ORDER BY number")

    def test_one_changed_cell_is_stored_as_one_link(self):
        self.handheld.inspect("C7")
        self.handheld.inspect("C8")
        self.move(6, 2)
        self.assertEqual(self.revise()["changed"], 1)
        self.sync_all([self.lead, self.handheld])
        (_, whole), (kind, size) = self.revisions(self.handheld)
        self.assertTrue(kind == "plan_edit" and size < 1000 < whole / 100, (kind, size, whole))
        self.assertEqual(self.handheld.state("C8"), "passed")
        self.assert_as_if_imported_whole(self.lead, self.handheld, self.server.record)

    def test_any_row_of_revisions_gives_the_plan_of_the_last_schedule(self):
        chance, late = random.Random(20), self.device("late")
        for revision in range(12):
            self.lead.clean(chance.choice(self.rows).split(",")[0])
            for _ in range(chance.randint(0, 3)):
                self.rows.pop(chance.randrange(len(self.rows)))
            for number in range(chance.randint(0, 3)):
                name = f"N{revision}x{number}"
                self.rows.insert(chance.randint(0, len(self.rows)), f"{name},A,R1,{name},1,A,R9,SPINE,{name},LC/UPC simplex,OM4,5\n")
            first = chance.randrange(len(self.rows))
            self.rows = self.rows[first:] + self.rows[:first] if revision % 4 == 3 else self.rows
            self.rows[first] = self.rows[first].rsplit(",", 1)[0] + f",{6 + revision}\n"
            self.revise()
            if revision % 3 == 2:
                self.sync_all([self.lead, self.handheld])
                self.assert_as_if_imported_whole(self.lead, self.handheld)
        self.assertEqual([kind for kind, _ in self.revisions(self.lead)], ["plan"] + ["plan_edit"] * 12)
        late.sync()
        self.assert_as_if_imported_whole(late)
        self.assert_agree([self.lead, self.handheld, late])

    def test_a_failed_cable_that_an_edit_drops_is_an_open_item_and_comes_back_as_it_was(self):
        self.move(0, 2)
        self.revise()
        self.lead.inspect("C5", spots=1)
        row = self.rows.pop(4)
        self.revise()
        self.assertEqual([(it["what"], it["cable"]) for it in self.lead.lines("open", status=(1,))], [("removed_fail", "C5")])
        self.rows.append(row)
        self.revise()
        self.assertEqual(self.lead.state("C5"), "failed")
        self.assert_as_if_imported_whole(self.lead)

    def test_of_two_rival_edits_one_stands_whole_everywhere(self):
        other = self.device("other", "--lead")
        other.sync()
        rows, plans = list(self.rows), []
        for index, device in enumerate((self.lead, other)):
            self.rows = list(rows)
            self.move(index, 2)
            self.revise(device)
            plans.append(self.plan_of(device))
        self.sync_all([self.lead, other])
        self.assertIn(self.plan_of(other), plans)
        self.assertEqual(self.plan_of(other), self.plan_of(self.lead))
        self.assertEqual([it["what"] for it in other.lines("open", status=(1,))], ["rival_plans"])

    def test_an_edit_can_be_taken_back_and_handed_over(self):
        self.move(0, 2)
        self.revise()
        before = list(self.rows)
        del self.rows[10:20]
        self.revise()
        self.lead.one("uploads", self.lead.lines("uploads")[0]["event"], "--reason", "Wrong file", "--by", "Lee",
                      answers="1234\n")
        self.rows = before
        self.lead.one("handover", self.folder / "package", status=(0, 1))
        operator = Device(self.folder / "operator")
        operator.one("load", self.folder / "package")
        self.assert_as_if_imported_whole(self.lead, operator)

    def test_an_edit_that_gives_no_sound_plan_has_no_effect(self):
        ((base, payload),) = query(self.lead, "SELECT id, payload FROM events WHERE kind = 'plan'")
        every = {"from": 0, "count": CABLES}
        first, second = json.loads(payload)["links"][:2]
        first["cables"][0]["ends"][0]["key"] = second["cables"][0]["ends"][0]["key"]
        for edit in ({"base": base, "runs": [{"from": 0, "count": 0, "links": [first]}, {"from": 1, "count": CABLES - 2}]},
                     {"base": base, "runs": [{"from": 1, "count": CABLES}]},
                     {"base": base, "runs": [{"from": -1, "count": 2}]},
                     {"base": base, "runs": [every, every]},
                     {"base": base, "runs": [{"from": 0, "count": 5}, {"from": 4, "count": 5}]},
                     {"base": base, "runs": [every | {"links": json.loads(payload)["links"][:1]}]},
                     {"base": "0" * 64, "runs": []}):
            writer = Writer(self.lead)
            writer.add("plan_edit", "plan", edit, [base], rules=3, needs=3)
            writer.save()
            self.assertEqual(self.lead.one("status")["links"], CABLES, edit)
        self.assert_as_if_imported_whole(self.lead)


if __name__ == "__main__":
    unittest.main()
