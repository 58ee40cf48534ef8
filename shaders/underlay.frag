#version 330 core
uniform sampler2D photo;
uniform float opacity;

in vec2 v_uv;

out vec4 pixel;

void main() {
    bool is_inside = v_uv == clamp(v_uv, 0.0, 1.0);
    pixel = vec4(texture(photo, v_uv).rgb, 1.0) * (is_inside ? opacity : 0.0);
}
