"""Exports every bundled level, and has other makers' programs check the files.

`python -m benchmarks.exports FOLDER`, where FOLDER has `npm install gltf-validator` and
`pip install --no-deps --target . asam-qc-opendrive asam-qc-openscenarioxml`. SUMO must be installed too.
"""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from lxml import etree

import game
from game.analysis.background import finished
from game.scenario.edits.roads import with_traffic
from game.scenario.file.loading import bundled_names, case_names
from game.scenario.scenario import Scenario
from game.share.gltf import save_gltf
from game.share.open_scenario import save_open_scenario

_SCHEMAS = {
    ".xosc": "qc_openscenario/schema/1.2.0/OpenSCENARIO.xsd",
    ".xodr": "qc_opendrive/schema/1.7.0/opendrive_17_core.xsd",
}
_KHRONOS = """
require('gltf-validator').validateBytes(new Uint8Array(require('fs').readFileSync(process.argv[1])))
.then(report => report.issues.messages.filter(each => each.severity < 2)
.forEach(each => console.log(each.code, each.pointer)))
"""


def _faults(scenario: Scenario, tools: Path, stem: Path) -> Iterator[str]:
    run = game.simulate(scenario)
    finished(save_gltf(run, stem.with_suffix(".glb")))
    finished(save_open_scenario(run, stem.with_suffix(".xosc")))
    for suffix, schema in _SCHEMAS.items():
        check = etree.XMLSchema(file=str(tools / schema))
        check.validate(etree.parse(stem.with_suffix(suffix)))
        yield from (each.message for each in check.error_log)
    khronos = ["node", "-e", _KHRONOS, f"{stem}.glb"]
    yield from subprocess.check_output(khronos, cwd=tools, text=True).splitlines()
    sumo = ["netconvert", "-X", "never", "--opendrive-files", f"{stem}.xodr", "-o", f"{stem}.net.xml"]
    if (done := subprocess.run(sumo, capture_output=True, text=True)).returncode:
        yield done.stderr


def main() -> None:
    names = [name for name in (*bundled_names(), *case_names()) if not name.endswith("-defensive")]
    scenes = {name: game.load(name) for name in names}
    scenes |= {
        f"{name}, mirrored": with_traffic(scenes[name], "left") for name in ("red-light", "roundabout")
    }
    failed = 0
    with tempfile.TemporaryDirectory() as folder:
        for name, scenario in scenes.items():
            if faults := list(_faults(scenario, Path(sys.argv[1]), Path(folder) / "scene")):
                failed += 1
                print(name, *faults[:3], sep="\n  ")
    print(f"{len(scenes) - failed} of {len(scenes)} scenes pass")


if __name__ == "__main__":
    main()
