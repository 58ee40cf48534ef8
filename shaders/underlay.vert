#version 330 core
uniform mat4 view_projection;

in vec2 place;
in vec2 uv;

out vec2 v_uv;

void main() {
    v_uv = uv;
    gl_Position = view_projection * vec4(place, 0.0, 1.0);
}
