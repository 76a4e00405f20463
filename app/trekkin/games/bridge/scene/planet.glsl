// A ringed world behind the ship, when it is not at warp. vertex.xy: across the picture, in radii.
varying vec2 at;
varying vec2 state;  // presence, spin

#ifdef VERTEX
void main() {
    at = vertex.xy;
    state = vec2(PLANET.w, TIME / 200.0);
    vec2 tilted = vec2(at.x * 0.95 - at.y * 0.31, at.x * 0.31 + at.y * 0.95);
    gl_Position = vec4(PLANET.xy + tilted * PLANET.z * vec2(1.0 / ASPECT, 1.0), 0.0, 1.0);
}
#else
uniform sampler2D tex0;

void main() {
    float radius = length(at);
    float ball = clamp((1.0 - radius) * 70.0, 0.0, 1.0);
    float bulge = sqrt(max(1.0 - radius * radius, 0.0));
    float bands = texture2D(tex0, vec2(at.x * 0.06 + state.y, (at.y + 0.16 * bulge) * 0.7)).g;
    float day = clamp(dot(vec3(at, bulge), vec3(-0.62, 0.62, 0.3)) + 0.12, 0.0, 1.0);
    vec3 ground = mix(vec3(0.42, 0.14, 0.75), vec3(1.0, 0.5, 0.5), min(bands * 2.2, 1.0)) * day;
    float air = max(1.0 - abs(radius - 1.0) * 8.0, 0.0);
    vec4 world = vec4(ground + vec3(0.03, 0.015, 0.1), 1.0) * ball;
    world.rgb += vec3(1.0, 0.3, 0.75) * air * air * (0.12 + 0.6 * day);

    float out_from = length(at * vec2(1.0, 4.6));
    float ring = clamp((0.34 - abs(out_from - 1.66)) * 14.0, 0.0, 1.0);
    ring *= (0.55 + 0.3 * sin(out_from * 26.0)) * (1.0 - ball * step(0.0, at.y));
    gl_FragColor = mix(world, vec4(0.25, 0.7, 0.95, 1.0), ring * 0.8) * state.x;
}
#endif
