// The light above a point. vertex: its foot. normal.x: height. Kind: side. texcoord.y: radius.
varying vec4 beam;  // colour, and how far across
varying float rise;

#ifdef VERTEX
void main() {
    float side = floor(texcoord.x / 4.0);
    float corner = texcoord.x - 4.0 * side;
    float across = abs(corner - 1.5) < 1.0 ? 1.0 : -1.0;
    rise = step(1.5, corner);
    vec3 view = seen(vertex + vec3(0.0, normal.x * rise, 0.0));
    view.x += across * texcoord.y;
    beam = vec4(tint(side) * (0.85 + 0.15 * sin(TIME * TURN * 0.5 + vertex.x)), across);
    gl_Position = projected(view);
}
#else
void main() {
    float core = 1.0 - abs(beam.a);
    float fade = 1.0 - rise;
    core *= core;
    gl_FragColor = vec4((beam.rgb * 1.3 + 0.5 * core * core) * core * fade * fade, 0.0);
}
#endif
