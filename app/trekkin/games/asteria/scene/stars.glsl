// vertex: a direction. normal: the colour. texcoord.y: the radius, as an angle.
#ifdef VERTEX
void main() {
    vec3 at = EYE + vertex * 5000.0;
    float twinkle = 0.85 + 0.15 * sin(TIME * TURN * 0.3 + 90.0 * vertex.x);
    neon(at, at, texcoord.x, texcoord.y * 5000.0, vec4(normal * twinkle, 0.8));
}
#endif
