// A straight piece of a trail. vertex: x, z, slot. normal: x, z, and 1 if it ends at the cycle.
#ifdef VERTEX
const float HEIGHT = 0.9;

vec3 trail_start() { return vec3(vertex.x, 0.0, vertex.y); }
vec3 trail_end() {
    vec2 end = mix(normal.xy, FIGURE_AT(vertex.z).xz, normal.z);
    return vec3(end.x, 0.0, end.y);
}
#endif
