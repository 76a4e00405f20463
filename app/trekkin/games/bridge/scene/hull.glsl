// The ship's plates. texcoord: paint, and the wear at which the part breaks off.
varying vec3 shade;

#ifdef VERTEX
void main() {
    float gone = loss(texcoord.y);
    float tumble = gone * gone * 2.0;
    vec3 point = vertex;
    point.xy = mat2(cos(tumble), sin(tumble), -sin(tumble), cos(tumble)) * point.xy;
    point += vec3(sign(vertex.x) * 5.0, 2.0, -9.0) * gone * gone;
    point += (normal + 0.6 * sin(normal.yzx * 37.0)) * blast();

    vec3 facing = turned(normal);
    vec3 view = seen(aboard(point));
    vec3 toward = vec3(dot(CAMERA_X.xyz, facing), dot(CAMERA_Y.xyz, facing), dot(CAMERA_Z.xyz, facing));
    float sun = max(dot(facing, vec3(-0.42, 0.85, -0.3)), 0.0);
    float rim = 1.0 - abs(dot(toward, normalize(view)));
    vec3 paint = texcoord.x < 0.5 ? vec3(0.52, 0.58, 0.86) : vec3(0.8, 0.14, 0.52);
    paint *= (0.1 + 0.9 * sun * sun * sun) * (0.85 + 0.07 * vertex.z);
    paint += SECOND_COLOUR * 0.2 * max(facing.x, 0.0) + MAIN_COLOUR * 0.16 * rim * rim;
    float soot = smoothstep(0.0, 0.5, WEAR - 0.5 - 0.5 * sin(dot(vertex, vec3(5.0, 9.0, 3.0))));
    paint = mix(paint, FIRE * 0.3, soot * 0.8);
    if (texcoord.x > 1.5) paint = texcoord.x < 2.5 ? AMBER * (0.45 + 0.55 * sun) : CYAN;

    float heat = max(min(gone * 4.0, 1.0), step(0.001, WRECK_AGE));
    shade = mix(paint, FIRE * (0.6 + 0.6 * sun), heat * 0.85 * exp(-0.35 * WRECK_AGE));
    gl_Position = gone < 0.99 ? projected(view) : NOWHERE;
}
#else
void main() { gl_FragColor = vec4(shade, 1.0); }
#endif
