#!/usr/bin/python3
"""Take a file that passes and make one measurement bad. However its column is renamed, moved or respelled, it never passes.

FERRULE_SEED and FERRULE_CASES ask for another or a longer run.
"""
import json
import math
import os
import random
import unittest

from job import FIBERS, HEADER, JobTest, trace

SEED = int(os.environ.get("FERRULE_SEED", 12))
CASES = int(os.environ.get("FERRULE_CASES", 150))

# For each measurement: its good value, its bad values, and other names that instruments give it.
LOSS = {
    "Loss 1310 (dB)": (0.4, [5.2, 2.9, 48.0], ["IL 1310", "Attenuation 1310nm", "1310 nm", "Dämpfung 1310", "Insertion loss @1310"]),
    "Loss 1550 (dB)": (0.3, [5.2, 3.4], ["IL 1550", "1550", "Loss 2", "Reverse IL", "IL Z-A", "Loss B>A", "Perte 1550", "Att. 2", "Worst"]),
    "Return loss (dB)": (62.0, [14.0, 31.5], ["RL", "ORL", "RL 1310", "Rückflussdämpfung", "Back reflection"]),
    "Result": ("PASS", ["FAIL", "Failed", "NG", "Marginal"], ["Status", "Verdict", "Pass/Fail", "Ergebnis", "Judgement", "P/F", "Outcome"]),
}
PORT = {
    "State": ("up", ["down", "Polling", "err-disabled"], ["Oper status", "Link", "logical_state", "Zustand", "ifOperStatus"]),
    "Speed": (400, [200, 100], ["Link speed", "Rate", "Link_speed_active", "Geschwindigkeit", "BW"]),
    "Width": ("4x", ["2x", "1x"], ["Link width", "LinkWidthActive", "Lanes", "Breite"]),
    "Errors": (0, [48211, 3], ["SymbolErrorCounterExtended", "PortRcvErrors", "CRC", "fcs_err", "Fehler", "ifInErrors", "rx_bad"]),
    "Flaps": (0, [2, 17], ["LinkDownedCounter", "Link_Down", "carrier_changes", "Transitions", "link resets"]),
    "Recoveries": (0, [57], ["LinkErrorRecoveryCounter", "link_error_recovery", "Retrains"]),
    "Effective BER": ("1e-20", ["2e-8", "3E-10"], ["Post-FEC BER", "eff_ber", "BER", "Bitfehlerrate", "Error ratio"]),
    **{f"Rx power {lane} (dBm)": (0.5, [-19.2, -40.0, -9.0],
                                  [f"RX{lane}Power", f"rx_power_lane_{lane - 1}", f"Lane {lane} Rx", f"Pegel {lane}"])
       for lane in (1, 2, 3, 4)},
}
MLXLINK = {
    "Operational Info": {"State": ("Active", ["Polling"]), "Speed": ("IB-NDR", ["IB-HDR"]), "Width": ("4x", ["2x"]),
                         "Loopback Mode": ("No Loopback", ["PHY Local Loopback"])},
    "Troubleshooting Info": {"Status Opcode": ("0", ["15"])},
    "Module Info": {"Rx Power Current [dBm]": ("1.0,1.1,0.9,1.0 [-9.9..7]", ["1.0,-21.0,0.9,1.0 [-9.9..7]", "-9,-9,-9,-9 [-9.9..7]"])},
    "Physical Counters and BER Info": {"Symbol Errors": ("0", ["1560"]), "Symbol BER": ("15E-255", ["3E-13"]),
                                       "Effective Physical BER": ("15E-255", ["2E-8"]), "Link Down Counter": ("0", ["2"]),
                                       "Link Error Recovery Counter": ("0", ["57"])},
}


def renamed(name, others, rng):
    """Another tool's name, another spelling of this one, or a name that means nothing."""
    words = name.split()
    spellings = [name, name.upper(), "_".join(words).lower(), "".join(words), " ".join(reversed(words)), name + " 2", "Measured " + name,
                 name[:-2], rng.choice(["Value", "X7", "Zorp", "測定値"])]
    return rng.choice(others if others and rng.random() < 0.4 else spellings)


def respelled(value, name, rng):
    """The value and its header, with the unit written in another way."""
    if not isinstance(value, float):
        return value, name
    bare = name.replace(" (dBm)", "").replace(" (dB)", "")
    if value < 0:
        milliwatts = 10 ** (value / 10)
        return rng.choice([(value, name), (f"{value} dBm", bare), (f"{milliwatts:.4f} mW", bare), (f"{1000 * milliwatts:.1f} uW", bare),
                           (str(value).replace("-", "−"), name), (f"({-value})", name), ("-inf", name), ("N/A dBm", name), ("LOS", name)])
    return rng.choice([(value, name), (value, bare), (f"{value} dB", bare), (f"{value}dB", name), (str(value).replace(".", ","), name),
                       (f"{value:.2E}", name), (f"{value}*", name), (f"~{value}", name)])


def table(fixed_rows, measurements, last_rows, rng):
    """With no `rng` it is good. The bad value goes into one of `last_rows`."""
    columns = [[name, *(row[name] for row in fixed_rows)] for name in fixed_rows[0]]
    columns += [[name, *[good] * len(fixed_rows)] for name, (good, _, _) in measurements.items()]
    separator = ","
    if rng:
        column = rng.choice(columns[len(fixed_rows[0]):])
        _, bad, others = measurements[column[0]]
        column[1 + rng.choice(last_rows)], name = respelled(rng.choice(bad), column[0], rng)
        column[0] = renamed(name, others, rng)
        columns.remove(column)
        columns.insert(rng.randrange(len(columns) + 1), column)
        separator = rng.choice(",;\t")
    return "".join(separator.join(f'"{it}"' if separator in str(it) else str(it) for it in row) + "\n" for row in zip(*columns))


def loss_files(n, rng):
    return {"loss.csv": table([{"Cable ID": f"K{n}", "Fiber": it} for it in FIBERS], LOSS, range(len(FIBERS)), rng)}


def fabric_files(n, rng):
    rows = [{"Time": time, "Device": near, "Port": n, "Neighbor": far, "Neighbor port": n}
            for time in ("2026-06-01 08:00", "2026-06-01 10:00") for near, far in (("leaf", "spine"), ("spine", "leaf"))]
    return {"ports.csv": table(rows, PORT, (2, 3), rng)}


def mlxlink(minutes, rng, as_json):
    sections = {title: {name: good for name, (good, _) in lines.items()} for title, lines in MLXLINK.items()}
    sections["Physical Counters and BER Info"]["Time Since Last Clear [Min]"] = str(minutes)
    if rng:
        title = rng.choice(list(MLXLINK))
        name = rng.choice(list(MLXLINK[title]))
        del sections[title][name]
        section = sections.setdefault(rng.choice([title, title, *MLXLINK, "More Info"]), {})
        section[renamed(name, [], rng)] = rng.choice(MLXLINK[title][name][1])
    if as_json:
        return json.dumps({"result": {"output": sections}, "status": {"code": 0, "message": "success"}})
    return "".join(f"\n{title}\n-----\n" + "".join(f"{name:36}: {value}\n" for name, value in lines.items())
                   for title, lines in sections.items())


def mlxlink_files(n, rng):
    return {f"K{n}-{end} {turn}.txt": mlxlink(minutes, rng if (end, turn) == ("B", "second") else None, n % 2)
            for turn, minutes in (("first", 10), ("second", 90)) for end in "AB"}


def ethtool_files(n, rng):
    lines = [[f"Rcvr signal avg optical power (Channel {lane})", "1.1220 mW / 0.50 dBm"] for lane in (1, 2, 3, 4)]
    if rng:
        line, dbm = rng.choice(lines), rng.choice([-19.2, -9.0])
        milliwatts = f"{math.pow(10, dbm / 10):.4f} mW"
        line[:] = renamed(line[0], ["Receiver signal average optical power", "Rx power lane 5"], rng), rng.choice(
            [f"{milliwatts} / {dbm} dBm", milliwatts, f"{dbm} dBm", "0.0000 mW / -inf dBm"])
        rng.shuffle(lines)
    text = "".join(f"\t{name} : {value}\n" for name, value in [["Identifier", "0x19 (OSFP)"], ["Vendor PN", "X"], *lines])
    rows = [f"{time},{near},{n},{far},{n},up,400,0,0\n" for time in ("2026-06-01 08:00", "2026-06-01 10:00")
            for near, far in (("leaf", "spine"), ("spine", "leaf"))]
    return {"ports.csv": "Time,Device,Port,Neighbor,Neighbor port,State,Speed,Errors,Flaps\n" + "".join(rows), f"K{n}-A.txt": text}


def trace_files(n, rng):
    """A trace has no columns. What varies is which event is bad, and whether the far connector is marked as the end."""
    events = [[0, 0, -45], [100, 0.2, -62], [130, 0.05, -70], [160, 0.15, -60], [210, 0, -14]]
    if rng:
        index, value = rng.choice([(1, 1.2), (1, 0.4), (2, -22), (2, -40)])
        events[rng.choice([1, 2, 3])][index] = value
        events = events[:rng.choice([4, 5])]
    return {f"K{n}.sor": trace(nm=1310, events=events, total_db=0.45)}


class BadMeasurement(JobTest):
    def check(self, files_of, test, cases=CASES):
        """The first link's files are good. Every other link gets its own bad case."""
        rows = "".join(f"K{n},leaf,{n},spine,{n},MPO-8 APC,OS2,60,400\n" for n in range(1, cases + 2))
        self.start(HEADER + rows, "needs_neighbor=no", "launch_m=100", "tail_m=50")
        rng = random.Random(f"{SEED} {files_of.__name__}")
        made = {n: files_of(n, rng if n > 1 else None) for n in range(1, cases + 2)}
        paths = [self.file(content, name) for files in made.values() for name, content in files.items()]
        lines = self.device.lines("attach", *paths, "--by", "Kim", status=(0, 1, 2, 3))
        refused = {n for n, line in zip([n for n in made for _ in made[n]], lines) if "error" in line}
        self.assertLess(len(refused), cases / 10)
        self.assertEqual(self.outcome(test), "pass")
        passing = [n for n in made.keys() - refused - {1} if self.outcome(test, f"K{n}") == "pass"]
        self.assertEqual([list(made[n].values())[-1] for n in passing], [])

    def test_loss_tables(self):
        self.check(loss_files, "loss")

    def test_fabric_tables(self):
        self.check(fabric_files, "counters")

    def test_mlxlink(self):
        self.check(mlxlink_files, "counters")

    def test_ethtool(self):
        self.check(ethtool_files, "counters", CASES // 3)

    def test_traces(self):
        self.check(trace_files, "otdr", CASES // 3)


if __name__ == "__main__":
    unittest.main()
