"""Drive files and tables: real ones, untidy ones and broken ones."""

import random
import struct

import numpy as np
import openpyxl
import pytest
import rpc3
from pytest import approx

import game
from game.formats.tables.signal_file import read_signals

CLEAN = "time (s),left (mm),right (mm)\n0,1.5,-2\n0.5,2.5,1200.25\n1,0,3\n"


def dac(values, order="<", step=0.01):
    header = bytearray(512)
    struct.pack_into(order + "4f", header, 0, len(values), 1 / step, 0, step)
    struct.pack_into(order + "h", header, 130, 3 if order == "<" else 12)
    header[356:361], header[432:434] = b"wheel", b"kN"
    data = np.array(values, order + "f4").tobytes()
    return bytes(header) + data + bytes(-len(data) % 512)


def read(tmp_path, content, name="a.csv"):
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return read_signals(tmp_path / name)


def plain(channels):
    return [
        (each.name.lower(), each.unit.lower(), each.times.tolist(), each.values.tolist()) for each in channels
    ]


@pytest.mark.parametrize(
    "untidy",
    [
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", "\t").replace("1200", "1,200").encode("utf-16"),
        CLEAN.replace(",", "\t").replace(".", ","),
        "\ufeff" + CLEAN.upper().replace("\n", "\r\n\r\n"),
        "Rig 2, run 7; front axle\n,,\n" + CLEAN.replace(",", ", ") + ",,\n",
        "time,left,right\ns,mm,mm\n" + CLEAN.partition("\n")[2],
        "time_ms left_mm right_mm\n0   1.5 -2\n500 2.5 1200.25\n1000 0 3\n",
        'left [mm],t,right [mm],note\n"1,5",0,-2,start\n"2,5","0,5","1200,25",\n0,1,3,end\n',
    ],
    ids=range(8),
)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, untidy):
    assert plain(read(tmp_path, untidy)) == plain(read(tmp_path, CLEAN))


def test_a_workbook_a_dac_in_either_order_and_an_rpc_file_read(tmp_path):
    book = openpyxl.Workbook()
    for row in (
        ["A title"],
        [],
        ["Time (s)", "left (mm)", "right (mm)"],
        [0, 1.5, -2],
        [0.5, 2.5, 1200.25],
        [1, 0, 3],
    ):
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    assert plain(read_signals(tmp_path / "a.xlsx")) == plain(read(tmp_path, CLEAN))
    for order in "<>":
        assert plain(read(tmp_path, dac([1, 2, 4], order), "a.DAC")) == [
            ("wheel", "kn", [0, 0.01, 0.02], [1, 2, 4])
        ]
    rpc3.write(str(tmp_path / "a.rpc"), [rpc3.Channel("z", "mm", 0.002, np.sin(np.arange(2048) / 9))])
    assert read_signals(tmp_path / "a.rpc")[0].values == approx(np.sin(np.arange(2048) / 9), abs=1e-3)
    with pytest.raises(game.CrashlabError, match="truncated"):
        read(tmp_path, (tmp_path / "a.rpc").read_bytes()[:-700], "b.rsp")


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        (CLEAN + "0.7,1,1\n", "a.csv", r'line 5, column "time": time runs backwards'),
        (CLEAN.replace("2.5", "2.5x"), "a.csv", r'line 3, column "left": "2.5x" is not a number'),
        ("t\tz (N)\n0\t1,200\n1\t2,400\n", "a.tsv", "a thousand or a fraction"),
        ("t,z (mm)\n0,1,5\n1,2,5\n", "a.csv", "line 2: has more cells"),
        ("", "a.csv", "is empty"),
        (dac(range(500))[:1000], "a.dac", "is truncated"),
        (CLEAN, "a.xlsx", "workbook"),
    ],
    ids=range(7),
)
def test_a_broken_file_names_the_cause(tmp_path, content, name, cause):
    with pytest.raises(game.CrashlabError, match=cause):
        read(tmp_path, content, name)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("name", "whole"), [("a.dac", dac(range(200))), ("a.csv", CLEAN.encode())], ids=["dac", "csv"]
)
def test_a_damaged_file_gives_sound_channels_or_a_clear_error(tmp_path, name, whole):
    dice, outcomes = random.Random(9), set()
    for _ in range(1500):
        data = bytearray(whole[: dice.choice([None, None, dice.randrange(len(whole))])])
        for _ in range(dice.randrange(4) if data else 0):
            at = dice.choice([dice.randrange(16), 125, 130, 191, dice.randrange(len(data))]) % len(data)
            data[at] = dice.choice([*b'\xff\x7f\x00,;:"\n-e', dice.randrange(256)])
        try:
            channels = read(tmp_path, bytes(data), name)
            assert all(
                np.isfinite(each.values).all() and (np.diff(each.times) > 0).all() for each in channels
            )
            outcomes.add("read")
        except game.CrashlabError as error:
            assert name in str(error)
            outcomes.add("refused")
    assert len(outcomes) == 2
