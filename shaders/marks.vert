#version 330 core
uniform mat4 view_projection;

in vec2 place;
in vec2 mark;  // opacity, and the time from which it shows

out vec2 v_mark;

void main() {
    v_mark = mark;
    gl_Position = view_projection * vec4(place, 0.0, 1.0);
}
