"""The import dialog and its notes, in the pseudo-language."""

import pytest

from benchmarks.made_up_maps import extract
from tests.pseudo import shown_text, unmarked

SPEEDS = "".join(f"{at},{90 if at == 2 else 50},0\n" for at in range(5))
FIXES = "".join(
    f"{at},{0 if at == 3 else 52 + at * 0.000135:.6f},{0 if at == 3 else 13.4}\n" for at in range(9)
)
FILES = {
    "1.osm": extract([([-100, 0, 100], {"highway": "secondary"})]),
    "2.csv": "TIME,SPEED (km/h),STEER\n" + SPEEDS,
    "3.csv": "TIME,LAT,LON\n" + FIXES,
    "4.csv": "TIME,SPEED,STEER\n" + SPEEDS,  # with no unit, it is asked about
}


@pytest.mark.usefixtures("in_pseudo")
def test_importing_shows_no_unmarked_text(open_window, tmp_path):
    window = open_window()
    for name, content in FILES.items():
        (tmp_path / name).write_text(content)
        window.drop(tmp_path / name)
        window.frames(2)
        dialog = window.screen.importing
        while dialog.job:
            window.wait()
        notes = dialog.imported.notes if dialog.imported else [dialog.problem]
        assert bool(dialog.problem) == (name == "4.csv")
        shown = shown_text(window)
        assert all(each in shown for each in notes)
        assert not unmarked(shown, "TIME SPEED STEER LAT LON ns"), name
        window.click("import:cancel")
