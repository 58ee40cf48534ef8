#version 330 core
#include "frame.glsl"

in vec3 place;
in vec2 mark;  // opacity, and the time from which it shows

out vec2 v_mark;
out vec2 v_place;

void main() {
    v_mark = mark;
    v_place = place.xy;
    gl_Position = behind(place, vec2(0.0), -0.5);
}
