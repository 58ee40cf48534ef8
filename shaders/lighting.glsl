// Shared by every lit surface. Colours are kept in sRGB: the look is flat and stylised, and this is cheap.
uniform vec3 eye;
uniform vec3 to_sun;
uniform vec3 haze_colour;
uniform vec2 haze_range;
uniform sampler2DShadow shadow_map;

const vec3 SUNLIGHT = vec3(0.46, 0.42, 0.33);
const vec3 SKYLIGHT = vec3(0.66, 0.70, 0.78);
const vec3 BOUNCE = vec3(0.50, 0.50, 0.48);

vec3 daylight(vec3 normal, vec3 shadow_place) {
    float sun = max(dot(normal, to_sun), 0.0) * texture(shadow_map, shadow_place);
    return mix(BOUNCE, SKYLIGHT, 0.5 + 0.5 * normal.z) + SUNLIGHT * sun;
}

vec3 hazed(vec3 colour, vec3 place) {
    float depth = clamp((distance(place, eye) - haze_range.x) * haze_range.y, 0.0, 1.0);
    return mix(colour, haze_colour, depth);
}
