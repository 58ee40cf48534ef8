#version 330 core
// What stands still needs none of a vehicle's dents, springs or wheels, which are dear in software.
#include "frame.glsl"
#include "materials.glsl"

in vec3 position;
in vec4 surface;  // colour and material
in vec4 hub;      // z is the height of the ground

out vec3 v_place;
out float v_above;
out vec3 v_cover;
out vec3 v_shadow_place;
flat out vec3 v_colour;
flat out vec2 v_finish;

vec2 bent(vec2 place) {
    vec2 most = vec2(0.0);
    for (int each = 0; each < 8; each++) {
        vec2 shift = bends[each].zw * (1.0 - smoothstep(0.0, 5.0, distance(place, bends[each].xy)));
        most = dot(shift, shift) > dot(most, most) ? shift : most;
    }
    return most;
}

void main() {
    v_place = not_sunk(position);
    if (surface.a == RAIL) {
        v_place.xy += bent(position.xy);
    }
    v_above = position.z - hub.z;
    v_cover = vec3(0.0);
    v_shadow_place = (to_shadow * vec4(v_place, 1.0)).xyz;
    v_colour = surface.rgb;
    v_finish = finish_of(surface.a);
    if (surface.a == LIT_WINDOW && lamps > 0.0) {
        v_colour = vec3(1.0, 0.82, 0.48);
        v_finish = vec2(0.0, 0.9);
    }
    gl_Position = projected(v_place);
#ifdef UNEVEN
    // From outside, a tunnel is sunk with the terrain, or it would show through thin cover.
    if (surface.a == LINING) {
        gl_Position = behind(v_place, vec2(0.0), 2.6 * clamp(eye.z - v_place.z - 3.0, 0.0, 1.0));
    }
#endif
}
