#version 330 core
uniform mat4 view_projection;
uniform mat4 to_shadow;

in vec2 place;
in vec4 surface;  // colour, and how much grain it has

out vec2 v_place;
out vec3 v_shadow_place;
flat out vec4 v_surface;

void main() {
    v_place = place;
    v_surface = surface;
    v_shadow_place = (to_shadow * vec4(place, 0.0, 1.0)).xyz;
    gl_Position = view_projection * vec4(place, 0.0, 1.0);
}
