#version 330 core
// Fills the window with a smaller picture. In software, blending its pixels would cost what was saved.
uniform sampler2D picture;
uniform vec2 pixels;

out vec4 pixel;

void main() {
    pixel = texelFetch(picture, ivec2(gl_FragCoord.xy / pixels * vec2(textureSize(picture, 0))), 0);
}
