// The faces of models. texcoord.x: the slot.
varying vec3 shade;

#ifdef VERTEX
void main() {
    take(texcoord.x);
    vec3 at = placed(vertex);
    vec3 facing = turned(normal, heading);
    facing *= sign(dot(facing, EYE - at));  // A wing has two sides.
    shade = lit(facing) * mix(tint, vec3(0.8), 0.3) * 0.48 + is_hit * 0.25 * tint;
    gl_Position = projected(seen(at));
}
#else
void main() { gl_FragColor = vec4(shade, 1.0); }
#endif
