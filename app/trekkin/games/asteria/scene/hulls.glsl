// The faces of models. texcoord.x: the slot. texcoord.y: how much light it gives back.
varying vec3 shade;

#ifdef VERTEX
void main() {
    take(texcoord.x);
    vec3 at = placed(vertex);
    vec3 facing = turned(normal, heading);
    // A wing has two sides. A moon, which is the brighter, has one.
    if (texcoord.y < 0.5) facing *= sign(dot(facing, EYE - at));
    shade = lit(facing) * mix(tint, vec3(0.8), 0.3) * texcoord.y + is_hit * 0.3;
    gl_Position = projected(seen(at));
}
#else
void main() { gl_FragColor = vec4(shade, 1.0); }
#endif
