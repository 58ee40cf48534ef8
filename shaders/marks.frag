#version 330 core
#include "lighting.glsl"

in vec3 v_mark;
flat in vec3 v_colour;
flat in float v_contrast;
in vec2 v_place;

out vec4 pixel;

void main() {
    // Grooves run along a ragged mark, and its edges crumble.
    float across = abs(v_mark.z), groove = hashed(vec2(floor(5.0 * v_mark.z), 7.0));
    float solid = clamp(4.0 * (1.0 - across + 0.5 * across * hashed(floor(11.0 * v_place))), 0.0, 1.0);
    solid *= across > 0.0 ? clamp(0.85 - 0.25 * v_contrast + v_contrast * groove, 0.0, 1.0) : 1.0;
    vec3 colour = hazed(v_colour, v_place, 1.0 / gl_FragCoord.w);
    pixel = vec4(colour, 1.0) * (v_mark.y <= time ? v_mark.x * solid : 0.0);
}
