"""The shaker's folder of results, in another language."""

import pytest

from tests.cli.test_commands import crashlab
from tests.pseudo import unmarked
from tests.share.exports import Page

RIG = {
    "coupling": "spindle",
    "restraint": "soft",
    "signal_type": "force",
    "add_wheel_reactions": True,
    "damper_wear": 0.3,
    "vehicle": {"model": "motorcycle"},
    "aux_posts": [{"name": "wing", "mount": [1, 0, 3], "point": [1, 0, 1]}],
    "end_time": 0.05,
}
FIRST_AND_LAST_HEADINGS = {
    "body": ("Body acceleration x (m/s^2)", "Body angle yaw (rad)"),
    "steering_wheel": ("Steering wheel acceleration x (m/s^2)", "Steering wheel acceleration z (m/s^2)"),
    "wheel_restraint_forces": ("Wheel 1 restraint force x (N)", "Wheel 2 restraint force z (N)"),
    "actuator_displacements": ("Actuator 1 displacement x (m)", "Actuator wing displacement along (m)"),
    "actuator_forces": ("Actuator 1 force x (N)", "Actuator wing force along (N)"),
    "frequency_response": ("bounce", "wheel"),
}


@pytest.mark.usefixtures("in_pseudo")
def test_the_report_is_translated_and_the_tables_are_not(tmp_path, saved):
    folder = tmp_path / "out"
    done = crashlab("shake", saved(RIG), "-o", folder)
    assert done.returncode == 0 and not unmarked(done.stdout, folder / "report.html")
    body = tmp_path / "body.html"
    body.write_text((folder / "report.html").read_text("utf-8").partition("</style>")[2], "utf-8")
    assert Page(body).text.strip() and not unmarked(Page(body).text, "wing")
    headings = {
        each.stem: each.read_text("utf-8").splitlines()[0].split(",") for each in folder.glob("*.csv")
    }
    assert {name: (each[1], each[-1]) for name, each in headings.items()} == FIRST_AND_LAST_HEADINGS
