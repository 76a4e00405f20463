// The nebula in full: the one shader that covers the screen.
#ifdef FRAGMENT
uniform sampler2D tex0;

void main() {
    float clouds = texture2D(tex0, uv.xy).r;
    float streams = texture2D(tex0, uv.zw).g;
    gl_FragColor = vec4(haze + first * clouds + second * streams, 1.0);
}
#endif
