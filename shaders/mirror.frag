#version 330 core
// A part of the view to the rear, turned over, in a rounded frame.
uniform sampler2D picture;
uniform vec4 part;
uniform vec2 pixels;

in vec2 v_across;

out vec4 pixel;

void main() {
    float radius = 0.26 * pixels.y, frame = 0.03 * pixels.y + 2.0;
    float outside = length(max((abs(v_across - 0.5) - 0.5) * pixels + radius, 0.0)) - radius;
    vec2 seen = part.xy + v_across * part.zw;
    vec3 glass = textureLod(picture, vec2(1.0 - seen.x, seen.y), 0.0).rgb;
    pixel = vec4(mix(glass, vec3(0.07), clamp(outside + frame, 0.0, 1.0)), 1.0) * clamp(0.5 - outside, 0.0, 1.0);
}
