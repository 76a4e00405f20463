// A point's badge, facing the camera: a ring of progress around a shape.
// vertex: where. normal: progress to 1, the side that has it, and the shape's side.
// Kind: shape + 8 * state (1 held, 2 offline). texcoord.y: radius, as a share of the distance,
// until the camera comes close.
varying vec4 spot;    // x and y in radii, the shape, and progress
varying vec4 ring;    // colour, and how sharp an edge is
varying vec4 fill;    // colour, and the radius of the ripple

#ifdef VERTEX
void main() {
    float kind = floor(texcoord.x / 4.0);
    float corner = texcoord.x - 4.0 * kind;
    float state = floor(kind / 8.0);
    float reach = state == 1.0 ? 1.7 : 1.2;
    vec2 way = reach * vec2(corner > 1.5 ? 1.0 : -1.0, abs(corner - 1.5) < 1.0 ? 1.0 : -1.0);
    vec3 view = seen(vertex);
    view.xy += way * texcoord.y * max(view.z, 90.0);
    float light = state == 2.0 ? 0.45 : 1.0;
    spot = vec4(way, kind - 8.0 * state, normal.x);
    ring = vec4((tint(normal.y) + 0.12) * light, 1.6 * texcoord.y / THINNEST);
    fill = vec4((tint(normal.z) + 0.12) * light, state == 1.0 ? 1.0 + 0.6 * fract(TIME) : 0.0);
    gl_Position = projected(view);
}
#else
float inside(float beyond) { return clamp(0.5 - beyond * ring.a, 0.0, 1.0); }

float outline(vec2 at, float shape) {
    vec2 folded = abs(at);
    if (shape < 0.5) return length(at) - 0.16;
    if (shape < 1.5) return max(0.866 * folded.x + 0.5 * at.y, -at.y) - 0.29;
    if (shape < 2.5) return max(folded.x, folded.y) - 0.36;
    if (shape < 3.5) {
        float fuse = max(abs(at.x - at.y) * 0.7 - 0.07, abs(at.x + at.y - 0.5) - 0.3);
        return min(length(at + 0.07) - 0.38, fuse);
    }
    float star = min(folded.x + 0.34 * folded.y, folded.y + 0.34 * folded.x) - 0.2;
    if (shape < 4.5) return star;
    vec2 turned = 0.7071 * abs(vec2(at.x + at.y, at.x - at.y));
    return min(star, min(turned.x + 0.34 * turned.y, turned.y + 0.34 * turned.x) - 0.2) - 0.03;
}

void main() {
    float radius = length(spot.xy);
    float turn = 0.5 - atan(spot.x, -spot.y) / 6.28319;
    float band = inside(abs(radius - 0.85) - 0.13);
    vec3 colour = band * (turn < spot.w ? ring.rgb : vec3(0.24, 0.27, 0.45));
    colour += fill.rgb * inside(outline(spot.xy, spot.z));
    colour += inside(abs(radius - fill.a) - 0.05) * step(0.5, fill.a) * (1.6 - fill.a) * 1.6;
    float plate = inside(radius - 1.08);
    gl_FragColor = vec4(colour + plate * vec3(0.02, 0.016, 0.09), plate);
}
#endif
