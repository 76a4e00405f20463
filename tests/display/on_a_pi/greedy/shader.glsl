// Valid GLSL that keeps 96 numbers alive at once. VC4 has 64 registers, and cannot spill.
varying vec4 place;

#ifdef VERTEX
void main() {
    place = vec4(vertex, 1.0);
    gl_Position = place;
}
#else
void main() {
    vec4 kept[24];
    vec4 value = place;
    for (int i = 0; i < 24; i++) {
        value = value * value.yzwx + place;
        kept[i] = value;
    }
    for (int i = 23; i >= 0; i--) {
        value = value.wxyz * kept[i] + place;
    }
    gl_FragColor = value;
}
#endif
