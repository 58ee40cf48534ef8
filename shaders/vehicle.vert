#version 330 core
#include "materials.glsl"

uniform mat4 view_projection;
uniform mat4 to_shadow;

in vec3 position;
in vec4 surface;  // colour and material
in vec4 hub;      // a wheel's centre; w is 0 for bodywork, 1 for a wheel, 2 for one that steers

in vec4 pose;     // x, y, heading, and the curvature that the steering is set for
in vec4 ride;     // heave, pitch, roll, and the height that they turn about
in vec4 chassis;  // x of the pivot, share of Ackermann geometry, rebound travel, 1 if the wheels lean too
in vec4 paint;    // colour, and how brightly the brake lamps shine
in float rolled;
in vec4 dent_0;   // point and outward direction
in vec2 dent_size_0;
in vec4 dent_1;
in vec2 dent_size_1;
in vec4 dent_2;
in vec2 dent_size_2;

out vec3 v_place;
out vec3 v_cover;  // where in the cover pictures, and 1 if it shows them
out vec3 v_shadow_place;
flat out vec3 v_colour;
flat out vec2 v_finish;  // gloss and glow

vec2 turned(vec2 point, float angle) {
    float c = cos(angle), s = sin(angle);
    return vec2(c * point.x - s * point.y, s * point.x + c * point.y);
}

vec3 dented(vec3 point, vec4 dent, vec2 size) {
    vec2 from = point.xy - dent.xy;
    float aside = abs(from.x * dent.w - from.y * dent.z) - size.x;
    float press = clamp(dot(from, dent.zw), 0.0, size.y * 1.15) * (1.0 - smoothstep(0.0, 0.45, aside));
    float wrinkle = sin(point.x * 23.0 + point.y * 17.0) * sin(point.y * 11.0 + point.z * 19.0);
    point.xy -= dent.zw * press * (0.88 + 0.12 * wrinkle);
    point.z += min(press, 0.4) * (0.12 + 0.25 * wrinkle) * step(0.5, point.z);
    return point;
}

vec3 crushed(vec3 point) {
    return dented(dented(dented(point, dent_0, dent_size_0), dent_1, dent_size_1), dent_2, dent_size_2);
}

vec3 sprung(vec3 point) {
    // A car rolls about its centre of gravity, and a motorcycle leans about the road.
    float axis = ride.w * (1.0 - chassis.w);
    point.yz = turned(point.yz - vec2(0.0, axis), ride.z) + vec2(0.0, axis);
    point.xz = turned(point.xz - vec2(0.0, ride.w), -ride.y) + vec2(0.0, ride.w + ride.x);
    return point;
}

void main() {
    vec3 local = crushed(hub.w > 0.5 ? hub.xyz : position);
    v_cover = vec3(0.0);
    if (hub.w > 0.5) {
        vec3 spoke = position - hub.xyz;
        if (surface.a == COVER) {
            vec2 across = vec2(-spoke.x * sign(spoke.y), -spoke.z) / surface.b * 0.49;
            v_cover = vec3(0.5 + across.x, surface.r + across.y * surface.g, 1.0);
        }
        float steering = atan(pose.w * (hub.x - chassis.x), 1.0 - chassis.y * pose.w * hub.y);
        spoke.xz = turned(spoke.xz, -rolled / hub.z);
        spoke.xy = turned(spoke.xy, hub.w > 1.5 ? steering : 0.0);
        // A wheel stays on the road until the body has used up its travel.
        float hanging = max(ride.x - ride.y * hub.x + ride.z * hub.y - chassis.z, 0.0);
        local = vec3(local.xy, hub.z + hanging) + spoke;
        local.yz = turned(local.yz, ride.z * chassis.w);
    } else {
        local = sprung(local);
    }
    v_place = vec3(pose.xy + turned(local.xy, pose.z), local.z);
    v_shadow_place = (to_shadow * vec4(v_place, 1.0)).xyz;

    float material = surface.a;
    v_colour = material == PAINT ? paint.rgb * surface.rgb : surface.rgb;
    v_finish = finish_of(material);
    if (material == BRAKE_LAMP) {
        v_colour = mix(v_colour, vec3(1.0, 0.16, 0.1), paint.a);
        v_finish.y = paint.a;
    }
    gl_Position = view_projection * vec4(v_place, 1.0);
}
