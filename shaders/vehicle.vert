#version 330 core
#include "frame.glsl"
#include "materials.glsl"
#include "dents.glsl"

const float RIDER = -1.0, WHEEL = 1.0, STEERED_WHEEL = 2.0, LIMB = 3.0;

in vec3 position;
in vec4 surface;  // colour and material
in vec4 hub;      // what a wheel or a limb turns about; w says which it is

in vec4 pose;     // x, y, heading, and the curvature that the steering is set for
in vec4 ride;     // heave, pitch, roll, and the height that they turn about
in vec4 chassis;  // x of the pivot, share of Ackermann geometry, rebound travel, 1 if the wheels lean too
in vec4 paint;    // colour, and how brightly the brake lamps shine
in vec4 outline;  // its middle, and half its length and width
in float rolled;  // m for a wheel; for a limb, its angle
in float dent_row;  // negative while it is undamaged
in float unseated;
in vec3 signal;  // whether the left and the right indicators are lit, and whether the camera is inside
in vec3 ground;  // its slope ahead and to the left, and its height

out vec3 v_place;
out float v_above;  // the ground
out vec3 v_cover;  // where in the cover pictures, and 1 if it shows them
out vec3 v_shadow_place;
flat out vec3 v_colour;
flat out vec2 v_finish;  // gloss and glow

vec2 turned(vec2 point, float angle) {
    float c = cos(angle), s = sin(angle);
    return vec2(c * point.x - s * point.y, s * point.x + c * point.y);
}

vec3 sprung(vec3 point) {
    // A car rolls about its centre of gravity, and a motorcycle leans about the road.
    float axis = ride.w * (1.0 - chassis.w);
    point.yz = turned(point.yz - vec2(0.0, axis), ride.z) + vec2(0.0, axis);
    point.xz = turned(point.xz - vec2(0.0, ride.w), -ride.y) + vec2(0.0, ride.w + ride.x);
    return point;
}

void main() {
    bool is_wheel = hub.w == WHEEL || hub.w == STEERED_WHEEL;
    vec3 local = is_wheel ? hub.xyz : position;
    Damage damage = Damage(vec2(0.0), 0.0);
    if (hub.w == RIDER) {
        local *= 1.0 - max(unseated, signal.z);
    } else if (hub.w >= LIMB) {
        local.xz = hub.xz + turned(local.xz - hub.xz, hub.w == LIMB ? rolled : -rolled);
#ifdef DENTED
    } else if (dent_row >= 0.0) {
        damage = damage_at(local.xy, outline, dent_row);
        local = crumpled(local, damage.shift);
#endif
    }
#ifndef SHADOW
    local *= surface.a == GLASS ? 1.0 - signal.z : 1.0;
#endif
    v_cover = vec3(0.0);
    if (is_wheel) {
        vec3 spoke = position - hub.xyz;
        if (surface.a == COVER) {
            vec2 across = vec2(-spoke.x * sign(spoke.y), -spoke.z) / surface.b * 0.49;
            v_cover = vec3(0.5 + across.x, surface.r + across.y * surface.g, 1.0);
        }
        float steering = atan(pose.w * (hub.x - chassis.x), 1.0 - chassis.y * pose.w * hub.y);
        spoke.xz = turned(spoke.xz, -rolled / hub.z);
        spoke.xy = turned(spoke.xy, hub.w == STEERED_WHEEL ? steering : 0.0);
        // A wheel stays on the road until the body has used up its travel.
        float hanging = max(ride.x - ride.y * hub.x + ride.z * hub.y - chassis.z, 0.0);
        local = vec3(local.xy, hub.z + hanging) + spoke;
        local.yz = turned(local.yz, ride.z * chassis.w);
    } else {
        local = sprung(local);
    }
    v_above = local.z;
    local.yz = turned(local.yz, atan(ground.y));
    local.xz = turned(local.xz, atan(ground.x));
    v_place = vec3(pose.xy + turned(local.xy, pose.z), ground.z + local.z);
    v_shadow_place = (to_shadow * vec4(v_place, 1.0)).xyz;

    float material = surface.a;
    v_colour = material == PAINT ? paint.rgb * surface.rgb : surface.rgb;
    v_finish = finish_of(material);
    if (material == BRAKE_LAMP) {
        v_colour = mix(v_colour, vec3(1.0, 0.16, 0.1), paint.a);
        v_finish.y = max(paint.a, lamps);
    } else if (material == INDICATOR && (position.y > outline.y ? signal.x : signal.y) > 0.5) {
        v_colour = vec3(1.0, 0.72, 0.1);
        v_finish.y = 1.0;
    }
    if ((material == HEADLAMP || material == BRAKE_LAMP) && length(damage.shift) > 0.02) {
        v_colour = vec3(0.13, 0.13, 0.14);
        v_finish = vec2(0.0);
    } else if (material == GLASS && damage.strain > 0.08) {
        // Crazed: each facet catches the light in its own way.
        v_colour = vec3(0.62, 0.74, 0.8) + 0.13 * sin(dot(position, vec3(31.0, 47.0, 59.0)));
    } else if (material == PAINT) {
        v_colour *= 1.0 - min(0.9 * length(damage.shift), 0.3);
    }
    gl_Position = projected(v_place);
}
