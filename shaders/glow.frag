#version 330 core
in vec2 v_corner;
flat in vec4 v_colour;
flat in float v_ball;

out vec4 pixel;

void main() {
    float inside = 1.0 - dot(v_corner, v_corner);
    if (v_ball > 0.5) {
        float light = dot(vec3(v_corner, sqrt(max(inside, 0.0))), vec3(-0.35, 0.45, 0.82));
        vec3 shaded = v_colour.rgb * (0.55 + 0.45 * light) + 0.6 * pow(max(light, 0.0), 30.0);
        // A white rim, so that it shows on paint of its own colour.
        pixel = vec4(mix(vec3(1.0), shaded, smoothstep(0.25, 0.35, inside)), smoothstep(0.0, 0.15, inside));
    } else {
        pixel = vec4(v_colour.rgb + 0.35 * max(inside - 0.6, 0.0), v_colour.a * smoothstep(0.0, 0.6, inside));
    }
}
