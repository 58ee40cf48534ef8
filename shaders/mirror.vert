#version 330 core
// A rectangle of the picture: its lower left corner and its size, as shares.
uniform vec4 rect;

out vec2 v_across;  // from 0 to 1

void main() {
    int corner = gl_VertexID < 3 ? gl_VertexID : 6 - gl_VertexID;
    v_across = vec2(corner & 1, corner >> 1);
    gl_Position = vec4(2.0 * (rect.xy + v_across * rect.zw) - 1.0, 0.0, 1.0);
}
