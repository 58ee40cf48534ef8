#version 330 core
// What stands still needs none of a vehicle's dents, springs or wheels, which are dear in software.
#include "materials.glsl"

uniform mat4 view_projection;
uniform mat4 to_shadow;

in vec3 position;
in vec4 surface;  // colour and material

out vec3 v_place;
out vec3 v_cover;
out vec3 v_shadow_place;
flat out vec3 v_colour;
flat out vec2 v_finish;

void main() {
    v_place = position;
    v_cover = vec3(0.0);
    v_shadow_place = (to_shadow * vec4(position, 1.0)).xyz;
    v_colour = surface.rgb;
    v_finish = finish_of(surface.a);
    gl_Position = view_projection * vec4(position, 1.0);
}
