const float PAINT = 1.0, GLASS = 2.0, HEADLAMP = 3.0, BRAKE_LAMP = 4.0, COVER = 5.0, RAIL = 6.0;
const float INDICATOR = 7.0, LIT_WINDOW = 8.0, LINING = 9.0, SIDE_GLASS = 10.0, MIRROR = 11.0, BUMPER = 12.0;

// Gloss and glow.
vec2 finish_of(float material) {
    bool is_glass = material == GLASS || material == SIDE_GLASS || material == LIT_WINDOW;
    float gloss = material == PAINT ? 0.3 : is_glass ? 1.0 : 0.0;
    return vec2(gloss, material == HEADLAMP || material == LINING ? 1.0 : 0.0);
}
