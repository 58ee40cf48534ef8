import shutil
import subprocess

import pytest

from game.assets import SHADERS
from game.render.passes.programs import shader_source

EVERY_OPTION = ("FOG", "DARK", "BEAMS 2", "SOFT", "FINE", "WET", "VEHICLE", "DENTED", "GHOST")


@pytest.mark.skipif(not shutil.which("glslangValidator"), reason="needs glslang")
@pytest.mark.parametrize("name", sorted(path.name for path in SHADERS.iterdir() if path.suffix != ".glsl"))
@pytest.mark.parametrize(
    "defines",
    [
        (),
        EVERY_OPTION,
        ("SHADOW",),
        ("SHADOWLESS", "FOG"),
        ("UNEVEN", "CONTOURS", "THROUGH", "DARK", "BEAMS 1"),
    ],
    ids=len,
)
def test_the_reference_compiler_accepts_the_shader(name, defines):
    command = ["glslangValidator", "--stdin", "-S", name.rpartition(".")[2]]
    done = subprocess.run(command, input=shader_source(name, defines), capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
