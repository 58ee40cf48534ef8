import game
from benchmarks.scenes import car
from game.formats.wording.names import entity_name, name_in
from tests.pseudo import unmarked


def test_riders_and_obstacles_are_translated_and_ids_are_not(in_pseudo):
    vehicles = [car("tree") | {"model": "cyclist"}, car("Jo's rider", 20)]
    obstacles = [{"kind": "pole", "x": 0, "y": 9}]
    run = game.simulate(game.parse({"duration": 0.1, "vehicles": vehicles, "obstacles": obstacles}))
    shown = [entity_name(run, entity) for entity in range(len(run.entities))]
    assert run.entities.name == ["tree", "Jo's rider", "tree's rider", "pole", "ground"]
    assert shown[:2] == ["tree", "Jo's rider"]
    assert [unmarked(each) for each in shown[2:]] == [{"tree"}, set(), set()]
    assert [name_in(run.summary(), name) for name in run.entities.name] == shown
