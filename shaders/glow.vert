#version 330 core
// Sparks, lamps and gizmos: a quad that faces the camera, stretched from head to tail.
uniform mat4 view_projection;
uniform vec2 lens;        // clip units for each metre, across and up
uniform float pixel_size; // metres, at one metre from the eye

in vec3 head;
in vec3 tail;
in vec4 colour;
in vec2 shape;   // radius, and 1 for a shaded ball
in vec2 corner;

out vec2 v_corner;
flat out vec4 v_colour;
flat out float v_ball;

void main() {
    vec4 front = view_projection * vec4(head, 1.0), back = view_projection * vec4(tail, 1.0);
    vec2 along = normalize((front.xy / front.w - back.xy / back.w) / lens + vec2(1e-7, 0.0));
    gl_Position = corner.x > 0.0 ? front : back;
    float radius = max(shape.x, 1.5 * pixel_size * gl_Position.w);
    v_corner = head == tail ? corner : vec2(corner.x * 0.75, corner.y);
    gl_Position.xy += (along * corner.x + vec2(-along.y, along.x) * corner.y) * radius * lens;
    v_colour = colour;
    v_ball = shape.y;
}
