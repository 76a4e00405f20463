// Glowing strokes with round ends. One of no length is a ball of light. Needs camera.glsl.
varying vec3 spot;   // along, across, half length: all in half widths
varying vec4 light;  // colour, and how white-hot the core is

#ifdef VERTEX
// `corner` is 0 to 3, around the quad.
void stroke(vec3 from, vec3 to, float corner, float radius, float thinnest, vec4 colour) {
    vec3 a = seen(from);
    vec3 b = seen(to);
    float end = step(1.5, corner);
    float side = abs(corner - 1.5) < 1.0 ? 1.0 : -1.0;
    vec3 here = mix(a, b, end);
    vec2 span = b.xy / b.z - a.xy / a.z + vec2(0.00001, 0.0);
    vec2 along = normalize(span);
    float width = max(2.0 * radius / (a.z + b.z), thinnest);
    float half_length = 0.5 * length(span) / width;
    end = 2.0 * end - 1.0;
    vec2 flat_at = here.xy / here.z + (vec2(-along.y, along.x) * side + along * end) * width;
    // Drawn a little nearer than it is, so that an edge wins over its own faces.
    float depth = 0.999 - 2.0 * NEAR / max(here.z - 0.14, NEAR);
    spot = vec3(end * (half_length + 1.0), side, half_length);
    light = colour;
    bool hidden = min(a.z, b.z) < NEAR + 0.3 || radius <= 0.0;
    gl_Position = hidden ? NOWHERE : vec4(flat_at * LENS.xy + LENS.zw, depth, 1.0);
}
#else
void main() {
    float beyond = max(abs(spot.x) - spot.z, 0.0);
    float near = max(1.0 - sqrt(beyond * beyond + spot.y * spot.y), 0.0);
    float core = clamp(near * 3.6 - 2.3, 0.0, 1.0) * light.a;
    gl_FragColor = vec4(light.rgb * (near * near + core) + core * 0.3 * length(light.rgb), 0.0);
}
#endif
