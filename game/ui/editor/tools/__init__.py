"""The editor's tools. To add one, write its module and name it in TOOLS."""

from game.ui.editor.tools.car import CarTool
from game.ui.editor.tools.evidence import EvidenceTool
from game.ui.editor.tools.ground import GroundTool
from game.ui.editor.tools.investigate import InvestigateTool
from game.ui.editor.tools.meet import MeetTool
from game.ui.editor.tools.picture import PictureTool
from game.ui.editor.tools.placing import ControlTool, LabelTool, PatchTool, RoundaboutTool, SceneryTool
from game.ui.editor.tools.road import RoadTool
from game.ui.editor.tools.route import RouteTool
from game.ui.editor.tools.select import SelectTool
from game.ui.editor.tools.spans import MeasureTool, WallTool
from game.ui.editor.tools.tool import Tool

TOOLS: tuple[tuple[type[Tool], ...], ...] = (
    (SelectTool,),
    (RoadTool, RoundaboutTool, GroundTool, ControlTool, PatchTool, SceneryTool, WallTool),
    (CarTool, RouteTool, MeetTool),
    (PictureTool, MeasureTool, LabelTool),
    (EvidenceTool, InvestigateTool),
)
