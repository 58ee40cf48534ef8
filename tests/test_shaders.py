import shutil
import subprocess

import pytest

from game.assets import SHADERS
from game.render.programs import shader_source


@pytest.mark.skipif(not shutil.which("glslangValidator"), reason="needs glslang")
@pytest.mark.parametrize("name", sorted(path.name for path in SHADERS.iterdir() if path.suffix != ".glsl"))
def test_the_reference_compiler_accepts_the_shader(name):
    command = ["glslangValidator", "--stdin", "-S", name.rpartition(".")[2]]
    done = subprocess.run(command, input=shader_source(name), capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
