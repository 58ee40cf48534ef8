from game.scenario.vehicles.design import design_of
from game.scenario.vehicles.models import MODELS
from game.scenario.vehicles.spec import SpecChanges


def test_a_models_rear_tyres_go_on_every_axle_but_the_first(monkeypatch):
    truck = MODELS["truck"]
    monkeypatch.setitem(
        MODELS, "new", truck._replace(chassis=truck.chassis._replace(rear_tyre="385/65R22.5"))
    )
    tyres = [axle.tyre for axle in design_of("new", SpecChanges()).axles]
    assert tyres == ["315/80R22.5", "385/65R22.5", "385/65R22.5"]
