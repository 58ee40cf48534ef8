// Presses bodywork in by the permanent crush of each face of its outline, and brings the roof down.
// A row for each damaged vehicle: the front, left, rear and right, anticlockwise; the roof; the burst windows;
// and the parts that have come off.
uniform sampler2D dents;

const float CELLS = 12.0, BLOCKS = 7.0, ROOF = 4.0, WINDOWS = 5.0, SHED = 6.0;  // cells to a block

struct Damage {
    vec2 shift;
    float strain;  // how badly the structure here is distorted, in m of crush
};

Damage damage_at(vec2 point, vec4 outline, float row) {
    Damage damage = Damage(vec2(0.0), 0.0);
    vec2 outward = vec2(1.0, 0.0), size = outline.zw;
    point -= outline.xy;
    for (int face = 0; face < 4; face++) {
        float along = (outward.x * point.y - outward.y * point.x) / size.y;
        float cell = clamp((along + 1.0) * CELLS / 2.0, 0.5, CELLS - 0.5);
        float depth = textureLod(dents, vec2((float(face) + cell / CELLS) / BLOCKS, row), 0.0).r;
        float inside = max(size.x - dot(point, outward), 0.0);
        damage.shift -= outward * depth * max(1.0 - inside / (1.5 * depth + 0.35), 0.0);
        damage.strain = max(damage.strain, min(depth, 0.7) - 0.25 * inside);
        outward = vec2(-outward.y, outward.x);
        size = size.yx;
    }
    return damage;
}

vec3 crumpled(vec3 point, vec2 shift) {
    float press = min(length(shift), 0.4);
    float wrinkle = sin(point.x * 23.0 + point.y * 17.0) * sin(point.y * 11.0 + point.z * 19.0);
    return point + vec3(shift, press * (0.1 + 0.45 * wrinkle) * step(0.5, point.z));
}

// The front and rear bumpers, and then the wheels by corner.
bool is_shed(float part, float row) {
    return textureLod(dents, vec2((SHED + (part + 0.5) / CELLS) / BLOCKS, row), 0.0).r > 0.5;
}

// A bonnet or a boot lid keeps its length, so it folds up in the middle by as much as its end is pushed in.
float buckled(vec3 point, vec4 outline, vec4 cabin, float row) {
    float end = point.x > cabin.x ? 1.0 : -1.0, across = end * (point.y - outline.y) / outline.w;
    float block = 1.0 - end + 0.5, depth = 0.0;
    for (float aside = -0.25; aside < 0.3; aside += 0.25) {
        float cell = clamp(0.5 * across + aside, -0.45, 0.45);
        depth += textureLod(dents, vec2((block + cell) / BLOCKS, row), 0.0).r / 3.0;
    }
    float hinge = cabin.x + end * (cabin.y + 0.3), lid = end * (outline.x - hinge) + outline.z;
    float along = clamp(end * (point.x - hinge) / max(lid, 0.1), 0.0, 1.0);
    float taken = min(0.45 * depth, 0.5 * max(lid, 0.0));
    float peak = 0.5 * sqrt(taken * max(2.0 * lid - taken, 0.0));
    float on_top = smoothstep(0.62, 0.8, point.z / cabin.z) * (1.0 - smoothstep(0.75, 0.95, abs(across)));
    return peak * on_top * min(2.0 * along, 2.0 - 1.8 * along) * smoothstep(0.0, 0.15, depth);
}

// On the right and on the left. `cabin` is its middle, half its length, and the heights of its waist and roof.
vec2 over_cabin(float block, float x, vec4 cabin, float row) {
    float cell = clamp(((x - cabin.x) / cabin.y + 1.0) * CELLS / 4.0, 0.5, CELLS / 2.0 - 0.5);
    vec2 at = (block + cell / CELLS + vec2(0.0, 0.5)) / BLOCKS;
    return vec2(textureLod(dents, vec2(at.x, row), 0.0).r, textureLod(dents, vec2(at.y, row), 0.0).r);
}

// The pillars lean away from the lower side and bow outwards, and the roof buckles.
vec3 roof_shift(vec3 point, vec2 drops, vec4 outline, vec4 cabin) {
    float across = clamp((point.y - outline.y) / (0.7 * outline.w), -1.0, 1.0);
    float up = clamp((point.z - cabin.z) / (cabin.w - cabin.z), 0.0, 1.0);
    float drop = mix(drops.x, drops.y, 0.5 + 0.5 * across), press = min(drop, 0.3);
    float wrinkle = sin(point.x * 9.0 + point.y * 7.0) * sin(point.y * 5.0 + point.x * 14.0 + 1.0);
    float aside = 0.7 * (drops.x - drops.y) * up + 1.2 * press * across * up * (1.0 - up);
    return vec3(0.15 * press * wrinkle * up, aside, -up * (drop + 0.35 * press * wrinkle * (1.3 - across * across)));
}
