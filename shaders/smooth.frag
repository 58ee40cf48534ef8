#version 330 core
// Softens stair steps, by blending each pixel with two neighbours where they differ sharply.
// In software every read is dear, and the other two would only centre the blend.
uniform sampler2D picture;

out vec4 pixel;

void main() {
    ivec2 here = ivec2(gl_FragCoord.xy), before = max(here - 1, 0);
    vec3 middle = texelFetch(picture, here, 0).rgb;
    vec3 around = 0.5 * (texelFetch(picture, ivec2(before.x, here.y), 0).rgb + texelFetch(picture, ivec2(here.x, before.y), 0).rgb);
    float contrast = dot(abs(around - middle), vec3(0.35, 0.45, 0.2));
    pixel = vec4(mix(middle, around, min(contrast * 10.0, 0.55)), 1.0);
}
