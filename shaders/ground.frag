#version 330 core
// Textures are worked out, not looked up: in software that costs a fifth as much.
#include "lighting.glsl"

in vec3 v_place;
in vec3 v_shadow_place;
in float v_depth;
flat in vec3 v_shaded;
flat in vec3 v_sunny;
flat in vec3 v_beam;
flat in vec4 v_texture;
#ifdef UNEVEN
in vec3 v_relief;
#endif

out vec4 pixel;

const float GRAINS = 13.0, FACETS = 0.21;  // to the metre

float mottle(vec2 place) {
    vec2 wave = abs(fract(vec2(dot(place, vec2(0.031, 0.017)), dot(place, vec2(-0.019, 0.043)))) - 0.5);
    vec2 ripple = abs(fract(place.yx * 0.083 + wave * 1.7) - 0.5);
    return wave.x + wave.y + ripple.x + ripple.y - 1.0;
}

float facet(vec2 place) {
    vec2 skewed = vec2(dot(place, vec2(0.96, 0.28)), dot(place, vec2(0.24, 0.97))) * FACETS;
    vec2 within = fract(skewed);
    return hashed(floor(skewed) + 57.0 * step(within.x, within.y));
}

// Half way between whole steps, where level ground seldom lies. They fade before they crowd.
float contour(float steps) {
    float each_pixel = fwidth(steps);
    float line = clamp(1.3 - abs(fract(steps) - 0.5) / max(each_pixel, 1e-5), 0.0, 1.0);
    return line * step(1e-4, each_pixel) * clamp(1.5 - 5.0 * each_pixel, 0.0, 1.0);
}

void main() {
#ifdef WET
    float broad = mottle(v_place.xy);
#else
    float broad = 0.0;
#endif
    float tint = v_texture.x * broad + v_texture.y * facet(v_place.xy) * max(1.0 - v_depth * pixel_size, 0.0);
#ifdef UNEVEN
    vec3 colour = v_shaded + v_sunny * sunlit(v_shadow_place) * v_relief.x;
    colour -= colour * (v_relief.y * vec3(0.03, 0.13, 0.1) + v_relief.z * vec3(0.25, 0.17, 0.1));  // thin grass, and damp
#else
    vec3 colour = v_shaded + v_sunny * sunlit(v_shadow_place);
#endif
#ifdef CONTOURS
    tint *= 0.45;  // or it would be taken for relief
    colour -= colour * 0.17 * contour(v_place.z / contour_step);
#endif
#ifdef DARK
    colour += v_beam * headlights(v_place, 0.0);
#endif
#ifdef FINE
    // The grain fades out before it is small enough to shimmer.
    vec2 footprint = fwidth(v_place.xy);
    tint += v_texture.z * hashed(floor(v_place.xy * GRAINS)) * clamp(1.15 - (footprint.x + footprint.y) * 0.8 * GRAINS, 0.0, 1.0);
#endif
    colour += colour * tint * vec3(0.6, 0.48, 0.36);
#ifdef WET
    float grazing = max(1.0 - abs(eye.z - v_place.z) * gl_FragCoord.w, 0.0);
    colour = mix(colour, haze_colour, v_texture.w * (0.08 + 0.5 * grazing * grazing * grazing) * (1.0 + broad));
#endif
    pixel = vec4(hazed(colour, v_place.xy, v_depth), 1.0);
#ifdef THROUGH
    pixel *= 0.5;
#endif
}
