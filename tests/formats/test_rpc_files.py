"""RPC III is known by its content."""

import numpy as np
import pytest
import rpc3
from pytest import approx

import game
from game.formats.tables.signal_file import is_drive_file, read_signals
from game.shaker.rig_file import load_rig

WAVE = np.sin(np.arange(2048) / 9)


@pytest.mark.parametrize("name", ["a.drv", "a.TIM", "a", "a.001", "a.csv", "a.dac", "José.json"])
def test_an_rpc_file_reads_the_same_under_any_name(tmp_path, name):
    rpc3.write(str(tmp_path / "made.rsp"), [rpc3.Channel("z", "mm", 0.002, WAVE)])
    path = (tmp_path / "made.rsp").rename(tmp_path / name)
    (channel,) = read_signals(path)
    assert is_drive_file(path) and channel.values == approx(WAVE, abs=1e-3) and channel.unit == "mm"
    with pytest.raises(game.CrashlabError, match="is a drive file, not a rig"):
        load_rig(path)


@pytest.mark.parametrize(
    ("name", "cause"), [("a.bin", "is not RPC III"), ("a.drv", "can't be read as RPC III")]
)
def test_other_content_is_refused_with_the_cause(tmp_path, name, cause):
    (tmp_path / name).write_bytes(bytes(range(256)) * 8)
    with pytest.raises(game.CrashlabError, match=cause):
        read_signals(tmp_path / name)
