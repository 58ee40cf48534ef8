#version 330 core
#include "frame.glsl"
#include "materials.glsl"
#include "dents.glsl"

const float WHEEL = 1.0, STEERED_WHEEL = 2.0;

in vec3 position;
in vec4 surface;  // colour and material
in vec4 hub;      // what a wheel turns about; w says which it is

in vec4 pose;     // x, y, heading, and the curvature that the steering is set for
in vec4 attitude; // z, pitch, roll, and how far below the centre of gravity it rolls about
in vec4 ride;     // the load's sag in heave, pitch and roll, and the height of the centre of gravity
in vec3 chassis;  // x of the pivot, share of Ackermann geometry, x of the first axle
in vec4 travel;   // of the wheels, by corner
in vec4 paint;    // colour, and how brightly the brake lamps shine
in vec4 outline;  // its middle, and half its length and width
in vec4 cabin;
in vec2 state;    // m that a wheel has rolled; its row of dents, or negative
in vec3 signal;   // whether the left and the right indicators are lit, and whether the camera is inside
in vec3 ground;   // its slope ahead and to the left, and its height

out vec3 v_place;
out float v_above;  // the ground
out vec3 v_cover;  // where in the cover pictures, and 1 if it shows them
out vec3 v_shadow_place;
flat out vec3 v_colour;
flat out vec2 v_finish;  // gloss and glow
#ifdef DENTED
flat out float v_broken;  // 1 for glass that is crazed, and 2 if it has burst
out vec3 v_pane;          // m along it, the share of the way up the cabin, and how scuffed the paint is
#endif

vec2 turned(vec2 point, float angle) {
    float c = cos(angle), s = sin(angle);
    return vec2(c * point.x - s * point.y, s * point.x + c * point.y);
}

vec3 tilted(vec3 point, float pitch, float roll) {
    point.yz = turned(point.yz, roll);
    point.xz = turned(point.xz, -pitch);
    return point;
}

void main() {
    bool is_wheel = hub.w == WHEEL || hub.w == STEERED_WHEEL;
    vec3 local = is_wheel ? hub.xyz : position;
    Damage damage = Damage(vec2(0.0), 0.0);
    float rolled = state.x, dent_row = state.y, drop = 0.0;
    bool has_burst = false, is_gone = false;
#ifdef DENTED
    if (dent_row >= 0.0) {
        damage = damage_at(local.xy, outline, dent_row);
        local = crumpled(local, damage.shift);
        float corner = (hub.x > chassis.z - 0.01 ? 2.0 : 4.0) + float(hub.y < outline.y);
        is_gone = (is_wheel || surface.a == BUMPER) && is_shed(is_wheel ? corner : float(position.x < 0.0), dent_row);
        if (!is_wheel && cabin.y > 0.0) {
            local.z += buckled(position, outline, cabin, dent_row);
            // From the seat the roof stays up, or it would come down past the eye.
            vec2 drops = over_cabin(ROOF, position.x, cabin, dent_row) * (1.0 - signal.z);
            vec3 shift = roof_shift(position, drops, outline, cabin);
            vec2 burst = over_cabin(WINDOWS, position.x, cabin, dent_row);
            local += shift;
            drop = -shift.z;
            damage.strain = max(damage.strain, 2.0 * max(drops.x, drops.y));
            has_burst = (position.y > outline.y ? burst.y : burst.x) > 0.5;
        }
    }
#endif
#ifndef SHADOW
    local *= surface.a == GLASS || surface.a == SIDE_GLASS || surface.a == MIRROR ? 1.0 - signal.z : 1.0;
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
        vec2 axle = hub.x > chassis.z - 0.01 ? travel.xy : travel.zw;
        local = vec3(local.xy, hub.z + (hub.y > outline.y - 0.01 ? axle.x : axle.y) - ride.w) + spoke;
    } else {
        local = tilted(local - vec3(0.0, 0.0, ride.w), ride.y, ride.z) + vec3(0.0, 0.0, ride.x);
    }
    local.yz = turned(local.yz + vec2(0.0, attitude.w), attitude.z) - vec2(0.0, attitude.w);
    local.xz = turned(local.xz, -attitude.y);
    v_place = not_sunk(vec3(pose.xy + turned(local.xy, pose.z), attitude.x + local.z));
    v_above = v_place.z - ground.z - dot(ground.xy, local.xy);
    v_shadow_place = (to_shadow * vec4(v_place, 1.0)).xyz;

    float material = surface.a;
    v_colour = material == PAINT ? paint.rgb * surface.rgb : surface.rgb;
    v_finish = finish_of(material);
    if (signal.z > 0.5 && material == PAINT && (position.z > cabin.z + 0.1 || abs(position.x - cabin.x) < cabin.y)) {
        v_colour = vec3(0.17);  // from the seat, the cabin shows its lining
        v_finish.x = 0.0;
    }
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
    } else if (material == PAINT) {
        v_colour *= 1.0 - min(0.9 * length(damage.shift) + 1.2 * drop, 0.3);
        // Where it has folded right up, the paint is gone and the works show.
        float torn = smoothstep(0.3, 0.7, length(damage.shift)) * step(position.z, 0.78 * cabin.z);
        v_colour = mix(v_colour, vec3(0.14 + 0.2 * fract(7.3 * position.y + 5.1 * position.z)), torn);
    }
#ifdef DENTED
    // A windscreen is laminated, and holds together.
    bool is_crazed = (material == GLASS || material == SIDE_GLASS) && damage.strain > 0.08;
    v_broken = material == SIDE_GLASS && has_burst ? 2.0 : float(is_crazed);
    float scuffed = material == PAINT ? min(6.0 * drop, 1.0) * abs(position.y - outline.y) / outline.w : 0.0;
    v_pane = vec3(position.x + 0.6 * position.y, (position.z - cabin.z) / max(cabin.w - cabin.z, 0.1), scuffed);
#endif
    gl_Position = is_gone ? vec4(0.0, 0.0, 2.0, 1.0) : projected(v_place);
}
