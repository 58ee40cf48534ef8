"""Draws Dear ImGui's output with moderngl."""

import ctypes
from typing import Any
from weakref import WeakValueDictionary

import moderngl
from imgui_bundle import imgui

from game.render.passes.programs import UNITS, load_program, set_uniforms, start_blending


def _content(vector: Any, width: int) -> bytes:
    return ctypes.string_at(vector.data_address(), len(vector) * width)


def fingerprint(data: imgui.ImDrawData) -> int:
    return hash(tuple(_content(each.vtx_buffer, imgui.VERTEX_SIZE) for each in data.cmd_lists))


class ImguiRenderer:
    def __init__(self, gl: moderngl.Context) -> None:
        self._gl = gl
        self._program = load_program(gl, "interface")
        self._vertices, self._indices = gl.buffer(reserve=4), gl.buffer(reserve=4)
        content = [(self._vertices, "2f 2f 4f1", "position", "uv", "colour")]
        self._array = gl.vertex_array(self._program, content, self._indices, imgui.INDEX_SIZE)
        self._textures: WeakValueDictionary[int, moderngl.Texture] = WeakValueDictionary()
        self._atlases: dict[int, moderngl.Texture] = {}
        imgui.get_io().backend_flags |= imgui.BackendFlags_.renderer_has_textures

    def reference(self, texture: moderngl.Texture) -> imgui.ImTextureRef:
        self._textures[texture.glo] = texture
        return imgui.ImTextureRef(texture.glo)

    def draw(self, data: imgui.ImDrawData, size: tuple[int, int]) -> None:
        gl, screen, zoom = self._gl, self._gl.screen, data.framebuffer_scale.x
        for atlas in imgui.get_platform_io().textures:
            self._update(atlas)
        screen.viewport = (0, 0, *size)
        screen.use()
        start_blending(gl, premultiplied=False)
        set_uniforms(self._program, size=(data.display_size.x, data.display_size.y))
        for commands in data.cmd_lists:
            for buffer, source, width in (
                (self._vertices, commands.vtx_buffer, imgui.VERTEX_SIZE),
                (self._indices, commands.idx_buffer, imgui.INDEX_SIZE),
            ):
                buffer.orphan(max(4, len(source) * width))
                buffer.write(_content(source, width))
            for command in commands.cmd_buffer:
                left, top, right, bottom = (round(edge * zoom) for edge in command.clip_rect)
                if right > left and bottom > top and command.elem_count:
                    screen.scissor = (left, size[1] - bottom, right - left, bottom - top)
                    self._textures[command.get_tex_id()].use(UNITS["picture"])
                    self._array.render(vertices=command.elem_count, first=command.idx_offset)

    def _update(self, atlas: imgui.ImTextureData) -> None:
        """ImGui draws glyphs into its atlas as it first meets them."""
        status = imgui.ImTextureStatus
        if atlas.status == status.want_create:
            texture = self._gl.texture((atlas.width, atlas.height), 4)
            self._textures[texture.glo] = self._atlases[texture.glo] = texture
            atlas.set_tex_id(texture.glo)
        if atlas.status in (status.want_create, status.want_updates):
            self._atlases[atlas.tex_id].write(atlas.get_pixels_array())
            atlas.set_status(status.ok)
        elif atlas.status == status.want_destroy and atlas.unused_frames > 0:
            del self._atlases[atlas.tex_id]
            atlas.set_tex_id(0)
            atlas.set_status(status.destroyed)
