// Presses bodywork in by the permanent crush of each face of its outline, and brings the roof down.
// A row for each damaged vehicle: the front, left, rear and right, anticlockwise; the roof; the burst windows.
uniform sampler2D dents;

const float CELLS = 12.0, BLOCKS = 6.0, ROOF = 4.0, WINDOWS = 5.0;  // cells to a block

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
    return point + vec3(shift * (1.0 + 0.1 * wrinkle), press * (0.15 + 0.3 * wrinkle) * step(0.5, point.z));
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
