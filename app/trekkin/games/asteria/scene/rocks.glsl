// Asteroids, with lit facets and glowing ridges. vertex: the centre. normal: the velocity.
// texcoord.x: corner, point and face. texcoord.y: radius in eighths of a metre, plus a seed.
// OWN: when they were there, then the model's 12 points, then its faces' normals.
varying vec3 shade;
varying vec3 ridge;
varying vec3 inside;  // how far from each edge, in ridges' widths

#ifdef VERTEX
void main() {
    float code = texcoord.x;
    float corner = digit(code, 4.0);
    float point = digit(code, 16.0);
    float seed = fract(texcoord.y);
    float radius = floor(texcoord.y) / 8.0;
    vec3 centre = vertex + normal * since(OWN(0).x);
    float away = distance(centre, EYE);
    // The farthest grow into view, and one that the camera comes too near gets out of the way.
    radius *= clamp(4.0 * (radius / away / SMALLEST_ROCK - 1.0), 0.0, 1.0);
    radius = min(radius, LARGEST_ROCK * away);

    float half_turn = TIME * TURN * floor(4.0 + 12.0 * seed) / 1200.0 + 40.0 * seed;
    vec3 axis = normalize(sin(seed * vec3(91.0, 57.0, 23.0) + 1.0));
    vec4 heading = vec4(axis * sin(half_turn), cos(half_turn));
    vec3 local = OWN(1.0 + point).xyz * (0.92 + 0.17 * sin(point * (3.0 + 60.0 * seed)));
    float near = 1.0 / (1.0 + away / 900.0);
    vec3 light = lit(turned(OWN(13.0 + code).xyz, heading));
    shade = mix(vec3(0.07, 0.045, 0.17), light * vec3(0.36, 0.31, 0.44), 0.35 + 0.65 * near);
    ridge = (vec3(0.24, 0.16, 0.55) + 0.3 * light) * near;
    inside = vec3(equal(vec3(corner), vec3(0.0, 1.0, 2.0))) * min(radius / away / THINNEST * 1.6, 40.0);
    gl_Position = projected(seen(centre + radius * turned(local, heading)));
}
#else
void main() {
    float near = max(1.0 - min(inside.x, min(inside.y, inside.z)), 0.0);
    gl_FragColor = vec4(shade + ridge * near, 1.0);
}
#endif
