#version 330 core
#include "frame.glsl"

uniform float layer;

in vec2 place;
in vec4 surface;  // colour, and which of the textures below it has
in vec4 relief;   // height, slope, and 1 under a roof or down to -1 in a ditch

out vec3 v_place;
out vec3 v_shadow_place;
out float v_depth;
flat out vec3 v_shaded;
flat out vec3 v_sunny;  // what the sun adds
flat out vec3 v_beam;   // and headlights
flat out vec4 v_texture;
#ifdef UNEVEN
out vec3 v_relief;  // how much of the sun it gets, beside level ground; how steep it is; how damp
#endif

// Mottling, facets, grain and gloss: of paint, asphalt, grass, stone, loose ground, snow and water.
const vec4 TEXTURES[7] = vec4[7](
    vec4(0.05, 0.0, 0.12, 0.0), vec4(0.13, 0.035, 0.26, 0.0), vec4(0.22, 0.15, 0.12, 0.0),
    vec4(0.06, 0.0, 0.09, 0.0), vec4(0.16, 0.05, 0.5, 0.0), vec4(0.06, 0.07, 0.05, 0.0), vec4(0.2, 0.06, 0.05, 0.8));

#ifdef CONTOURS
const float EMPHASIS = 5.0;
#else
const float EMPHASIS = 2.2;
#endif

void main() {
    int kind = int(surface.a);
    bool sealed = kind <= 1 || kind == 6;
    vec3 colour = mix(surface.rgb, vec3(0.93, 0.95, 0.98), snow * (sealed ? 0.45 : kind == 3 ? 0.8 : 0.93));
    colour *= colour * (1.0 - wet * (sealed ? 0.42 : 0.25));
    v_texture = mix(TEXTURES[kind], TEXTURES[5], sealed ? 0.0 : snow);
    v_texture.w = max(v_texture.w, wet * (sealed ? 0.8 : kind == 3 ? 0.3 : 0.0));
    // Toned here and blended for each pixel, which is much cheaper than toning each pixel.
    v_shaded = toned(colour * skylight);
    v_sunny = toned(colour * (skylight + sunlight * to_sun.z)) - v_shaded;
    v_beam = toned(colour * (skylight + HEADLIGHT)) - v_shaded;
#ifdef UNEVEN
    // Gentle slopes are shaded as steeper ones would be, or they would not show from above.
    float steepness = length(relief.yz);
    vec3 normal = normalize(vec3(-relief.yz * (1.0 + (kind == 2 ? EMPHASIS : 0.6) / (1.0 + 8.0 * steepness)), 1.0));
    float sun = clamp(dot(normal, to_sun) / to_sun.z, 0.0, 1.7);
    float roofed = max(relief.w, 0.0);
    v_relief = vec3(sun * (1.0 - roofed), kind == 2 ? min(steepness, 0.6) * (1.0 - snow) : 0.0, max(-relief.w, 0.0));
    v_shaded = mix(v_shaded, toned(colour * vec3(0.8, 0.62, 0.4)), roofed);
#endif
    v_place = vec3(place, relief.x);
    v_shadow_place = (to_shadow * vec4(v_place, 1.0)).xyz;
    gl_Position = on_layer(v_place, relief.yz, layer);
    v_depth = gl_Position.w;
}
