#version 330 core
uniform float time;

in vec2 v_mark;

out vec4 pixel;

void main() {
    pixel = vec4(0.02, 0.02, 0.025, v_mark.y <= time ? v_mark.x : 0.0);
}
