"""Looking into a record.db, and changing it behind Ferrule's back."""
import contextlib
import ctypes
import sqlite3
from pathlib import Path

STORE = Path(__file__).resolve().parents[2] / "record/store"
DICTIONARY = bytes.fromhex((STORE / "packing_tables.txt").read_text()) + (STORE / "packing_dictionary.txt").read_bytes()
# Shows the events as they were signed, with their hashes and names as text.
READABLE = """CREATE TEMP VIEW events AS SELECT number, lower(hex(id)) AS id, (SELECT name FROM names WHERE number = job) AS job,
    (SELECT name FROM names WHERE number = device) AS device, (SELECT name FROM names WHERE number = stream) AS stream, sequence,
    kind, subject, (SELECT name FROM names WHERE number = person) AS person,
    unpacked(header) AS header, signature, unpacked(payload) AS payload FROM main.events"""
# Every event, by the columns that all formats have.
EVERYTHING = "SELECT number, id, job, device, stream, sequence, kind, subject, person, header, signature, payload FROM events ORDER BY 1"

zstd = ctypes.CDLL("libzstd.so.1")
zstd.ZSTD_createDCtx.restype = ctypes.c_void_p
zstd.ZSTD_getFrameContentSize.restype = zstd.ZSTD_decompress_usingDict.restype = zstd.ZSTD_compress.restype = ctypes.c_size_t


def span(data):
    return data, ctypes.c_size_t(len(data))


def unpacked(data):
    result = ctypes.create_string_buffer(zstd.ZSTD_getFrameContentSize(*span(data)))
    context = ctypes.c_void_p(zstd.ZSTD_createDCtx())
    size = zstd.ZSTD_decompress_usingDict(context, *span(result), *span(data), *span(DICTIONARY))
    zstd.ZSTD_freeDCtx(context)
    assert size == len(result)
    return result.raw


def packed(data):
    result = ctypes.create_string_buffer(2 * len(data) + 100)
    size = zstd.ZSTD_compress(*span(result), *span(data), 1)
    return result.raw[:size]


def query(device, statement, *values):
    with contextlib.closing(sqlite3.connect(device.folder / "record.db")) as database, database:
        if database.execute("SELECT 1 FROM sqlite_master WHERE name = 'names'").fetchall():
            database.create_function("unpacked", 1, unpacked)
            database.execute(READABLE)
        return database.execute(statement, values).fetchall()


def change_payload(device, event, old, new):
    ((payload,),) = query(device, "SELECT payload FROM events WHERE id = ?", event)
    assert old in payload
    query(device, "UPDATE main.events SET payload = ? WHERE id = ?", packed(payload.replace(old, new)), bytes.fromhex(event))
