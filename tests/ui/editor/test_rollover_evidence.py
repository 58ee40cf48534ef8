"""A rollover can be recorded in the editor."""

from tests.analysis.reconstruction.test_on_slopes import struck
from tests.analysis.scenes import worked


def test_the_evidence_tool_records_a_rollover_for_the_sums(open_window):
    window = open_window(struck(None, before={"rest": {"x": 9, "y": 0}}), (1280, 720), editing=True)
    window.click("tool:evidence")
    window.settle()
    window.click("rolled over")
    assert "a: rollover" in worked(window.screen.workspace.scenario)
