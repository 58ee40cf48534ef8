#version 330 core
#include "frame.glsl"

in vec3 place;
in vec3 mark;  // opacity, the time from which it shows, and how far across a ragged one
in vec3 colour;

out vec3 v_mark;
flat out vec3 v_colour;
flat out float v_contrast;  // of its grooves
out vec2 v_place;

void main() {
    v_mark = mark;
    v_contrast = colour.r > 0.7 ? 1.4 : 0.5;  // pale scratches have bare road between them
    v_colour = toned(colour * colour * (skylight + sunlight * to_sun.z));
    v_place = place.xy;
    gl_Position = behind(place, vec2(0.0), -0.5);
}
