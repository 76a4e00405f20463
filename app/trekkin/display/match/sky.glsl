// Sky, sun, hills and ground, coloured at their vertices. normal: the colour.
varying vec3 shade;

#ifdef VERTEX
void main() {
    shade = mix(vec3(0.02, 0.016, 0.09), normal, SCENERY);
    gl_Position = projected(seen(vertex));
}
#else
void main() { gl_FragColor = vec4(shade, 1.0); }
#endif
