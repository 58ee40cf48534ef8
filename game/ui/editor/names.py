"""What the editor calls each choice in the file format."""

from game.scenario.vehicles.models import MODELS

MODEL_NAMES = {name: model.title for name, model in MODELS.items()}
CONTROLS = {
    "light": "Traffic light",
    "crossing": "Crossing",
    "stop": "Stop line",
    "give_way": "Give way",
    "speed_sign": "Speed sign",
    "warning_sign": "Warning sign",
}
SCENERY = {
    "building": "Building",
    "tree": "Tree",
    "pole": "Pole",
    "cone": "Cone",
    "bin": "Bin",
    "sign": "Sign",
}
BARRIERS = {"wall": "Wall", "rail": "Guard rail"}
PATCHES = {"ice": "Ice", "water": "Water", "gravel": "Gravel"}
SURFACES = {"asphalt": "Dry", "wet": "Wet", "gravel": "Gravel", "snow": "Snow", "ice": "Ice"}
MARKINGS = {"dashed": "Dashed", "solid": "Solid", "double": "Double", "none": "None"}
