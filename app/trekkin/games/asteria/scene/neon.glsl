// `stroke`, in metres.
#ifdef VERTEX
void neon(vec3 from, vec3 to, float corner, float radius, vec4 colour) {
    // Slid toward the eye by more than the depth buffer's grain, so that an edge beats its faces.
    float slid = 0.99 - min(0.000015 * distance(from, EYE), 0.1);
    stroke(mix(EYE, from, slid), mix(EYE, to, slid), corner, radius * PER_METRE, THINNEST, colour);
}
#endif
