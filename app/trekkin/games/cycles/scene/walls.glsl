// A trail's sheet of light. Needs trail.glsl.
varying vec3 tint;
varying float height;

#ifdef VERTEX
void main() {
    height = abs(texcoord.x - 1.5) < 1.0 ? 1.0 : 0.0;
    tint = texcoord.y * FIGURE_LOOK(vertex.z).rgb;
    vec3 foot = texcoord.x < 1.5 ? trail_start() : trail_end();
    gl_Position = projected(seen(foot + vec3(0.0, HEIGHT * height, 0.0)));
}
#else
void main() { gl_FragColor = vec4(tint * (0.3 + 0.55 * height * height), 0.25); }
#endif
