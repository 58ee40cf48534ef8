// What all shaders know about the frame. render/frame_data.py has the same layout.
layout(std140) uniform Frame {
    mat4 view_projection;
    mat4 from_sun;
    mat4 to_shadow;
    vec4 beams[4];  // where headlights are, and their direction over their reach
    vec4 bends[8];  // a place on a guard rail, and how far it was pushed
    vec3 eye;          float time;
    vec3 to_sun;       float wet;
    vec3 sunlight;     float snow;
    vec3 skylight;     float lamps;       // 0 by day, 1 at night
    vec3 bounce;       float pixel_size;  // m, at one metre from the eye
    vec3 haze_colour;  float haze_start;
    vec3 zenith;       float haze_rate;
    vec3 fog;          float gloom;       // fog: where it is seen from, and one over the visibility
    vec2 lens;         float shadow_texel;  float contour_step;  // m of height
    vec4 beam_heights;
};

const vec3 HEADLIGHT = vec3(1.5, 1.2, 0.75);

// Flat ground lies behind everything else whatever its distance, in layers that can never flicker.
// On uneven ground, a layer is how far it is sunk.
const float SKY = 0.99999;

// At the same pixel, but with the depth of a surface that is `sunk` times the error of a mesh lower.
vec4 behind(vec3 place, vec2 slope, float sunk) {
    vec3 ray = place - eye;
    float error = 0.03 + length(ray) * max(1.0 / lens.y, 0.2) / 500.0;
    float over = abs(dot(ray, normalize(vec3(-slope, 1.0))));
    error *= 1.0 + 2.0 * ray.z * ray.z / dot(ray, ray);  // from above, the ground has little to hide
    float farther = 1.0 + clamp(sunk * error / max(over, 1e-3), -0.1, 0.2);
    vec4 clip = view_projection * vec4(place, 1.0);
    return vec4(clip.xy, (view_projection * vec4(eye + ray * farther, 1.0)).z / farther, clip.w);
}

vec4 on_layer(vec3 place, vec2 slope, float layer) {
#ifdef UNEVEN
    return behind(place, slope, layer);
#else
    vec4 clip = view_projection * vec4(place, 1.0);
    return vec4(clip.xy, layer * clip.w - 0.01, clip.w);
#endif
}

// Flat ground hides nothing, so what would sink into it is pressed flat on it.
vec3 not_sunk(vec3 place) {
#if !defined(UNEVEN) && !defined(SHADOW)
    place.z = max(place.z, 0.0);
#endif
    return place;
}

// For the shadow pass, or for the picture.
vec4 projected(vec3 place) {
#ifdef SHADOW
    return from_sun * vec4(place, 1.0);
#elif defined(THROUGH)
    vec4 clip = view_projection * vec4(place, 1.0);
    return vec4(clip.xy, mix(clip.z, -clip.w, 0.8), clip.w);  // in front of all else, but still in order
#else
    return view_projection * vec4(place, 1.0);
#endif
}

// A shoulder, so that bright things keep their colour instead of clipping.
vec3 toned(vec3 light) {
    return sqrt(light * inversesqrt(0.8 + 0.55 * light * light));
}
