"""What the editor calls each choice in the file format."""

from game.scenario.vehicles.models import MODELS
from game.words import tr_later

MODEL_NAMES = {name: model.title for name, model in MODELS.items()}
CONTROLS = {
    "light": tr_later("Traffic light"),
    "crossing": tr_later("Crossing"),
    "stop": tr_later("Stop line"),
    "give_way": tr_later("Give way"),
    "speed_sign": tr_later("Speed sign"),
    "warning_sign": tr_later("Warning sign"),
}
SCENERY = {
    "building": tr_later("Building"),
    "tree": tr_later("Tree"),
    "pole": tr_later("Pole"),
    "cone": tr_later("Cone"),
    "bin": tr_later("Bin"),
    "sign": tr_later("Sign"),
}
BARRIERS = {"wall": tr_later("Wall"), "rail": tr_later("Guard rail")}
PATCHES = {"ice": tr_later("Ice"), "water": tr_later("Water"), "gravel": tr_later("Gravel")}
SURFACES = {
    "asphalt": tr_later("Dry"),
    "wet": tr_later("Wet"),
    "gravel": tr_later("Gravel"),
    "snow": tr_later("Snow"),
    "ice": tr_later("Ice"),
}
MARKINGS = {
    "dashed": tr_later("Dashed"),
    "solid": tr_later("Solid"),
    "double": tr_later("Double"),
    "none": tr_later("None"),
}
PAINT_NAMES = {
    "red": tr_later("red"),
    "blue": tr_later("blue"),
    "yellow": tr_later("yellow"),
    "green": tr_later("green"),
    "white": tr_later("white"),
    "orange": tr_later("orange"),
    "purple": tr_later("purple"),
    "silver": tr_later("silver"),
    "teal": tr_later("teal"),
    "black": tr_later("black"),
}
