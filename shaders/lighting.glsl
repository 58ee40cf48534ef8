// Shared by every lit surface. A gamma of 2 stands in for sRGB, since that is cheap in software.
#include "frame.glsl"

uniform sampler2DShadow shadow_map;

float sunlit(vec3 place) {
#if defined(SHADOWLESS)
    return 1.0;
#elif defined(SOFT)
    vec3 one = vec3(1.1, 0.4, 0.0) * shadow_texel, other = vec3(-one.y, one.x, 0.0);
    return 0.25 * (texture(shadow_map, place + one) + texture(shadow_map, place - one)
        + texture(shadow_map, place + other) + texture(shadow_map, place - other));
#else
    return texture(shadow_map, place);
#endif
}

float headlights(vec3 place, float above_ground) {
    float lit = 0.0;
#ifdef DARK
    for (int each = 0; each < BEAMS; each++) {
        vec2 from = place.xy - beams[each].xy, way = beams[each].zw;
        float along = dot(from, way), across = from.x * way.y - from.y * way.x;
        float width = 0.26 * along * (1.0 - 0.6 * along) + 0.022;
        float inside = max(1.0 - across * across / (width * width), 0.0);
#ifdef UNEVEN
        // Not a bridge overhead, nor a road below.
        inside *= clamp(3.0 + 9.0 * along - abs(place.z - above_ground - beam_heights[each]), 0.0, 1.0);
#endif
        lit += inside * inside * clamp(along * 60.0, 0.0, 1.0) * clamp(1.7 - 1.6 * along, 0.0, 1.0);
    }
    lit = min(lit, 1.2) * clamp(1.6 - 0.4 * above_ground, 0.0, 1.0) * lamps * lamps;
#endif
    return lit;
}

vec3 hazed(vec3 colour, vec2 place, float depth) {
    float haze = clamp((depth - haze_start) * haze_rate, 0.0, 1.0);
#ifdef FOG
    // Things still show faintly beyond the driver's sight, so that a class can see what is coming.
    vec2 away = (place - fog.xy) * fog.z;
    haze = max(haze, gloom * min(0.1 + 0.76 * dot(away, away), 0.86 + haze));
#endif
    return mix(colour, haze_colour, min(haze, 1.0));
}

float hashed(vec2 cell) {
    vec2 mixed = fract(cell * vec2(0.1031, 0.0973));
    mixed += dot(mixed, mixed.yx + 33.33);
    return fract((mixed.x + mixed.y) * mixed.x) - 0.5;
}
