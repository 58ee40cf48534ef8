#version 330 core
#include "frame.glsl"

uniform float layer;
uniform vec3 across, down;  // what gives a place's share of the way over the picture

in vec2 place;
in vec4 relief;

out vec2 v_uv;

void main() {
    v_uv = vec2(dot(across, vec3(place, 1.0)), dot(down, vec3(place, 1.0)));
    gl_Position = on_layer(vec3(place, relief.x), relief.yz, layer);
}
