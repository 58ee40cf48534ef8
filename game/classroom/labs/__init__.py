"""The ready experiments."""

from game.classroom.labs.collision import CollisionLab
from game.classroom.labs.crumple import CrumpleLab
from game.classroom.labs.lab import Lab
from game.classroom.labs.stopping import StoppingLab
from game.classroom.labs.tipping import TippingLab

LABS: dict[str, Lab] = {each.id: each for each in (StoppingLab(), CollisionLab(), CrumpleLab(), TippingLab())}
