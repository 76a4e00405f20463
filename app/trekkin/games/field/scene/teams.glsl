// Sides are numbered as in `land.py`: 0 nobody, 1 red, 2 blue, 3 a bomb or a gun.
vec3 tint(float side) {
    if (side < 0.5) return vec3(0.2, 0.62, 0.52);
    if (side < 1.5) return vec3(1.0, 0.2, 0.26);
    if (side < 2.5) return vec3(0.22, 0.5, 1.0);
    return vec3(1.0, 0.72, 0.2);
}
