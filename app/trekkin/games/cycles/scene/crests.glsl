// The bright top of a trail. Needs trail.glsl.
#ifdef VERTEX
void main() {
    vec3 up = vec3(0.0, HEIGHT, 0.0);
    stroke(trail_start() + up, trail_end() + up, texcoord.x, 0.5, THINNEST * 2.0,
           vec4(FIGURE_LOOK(vertex.z).rgb * 0.7 * texcoord.y, 0.7));
}
#endif
