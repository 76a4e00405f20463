// Neon line drawings. vertex and normal: a line's ends. Kind: slot + 16 * style. texcoord.y: radius.
#ifdef VERTEX
vec3 placed(vec3 point, vec4 at, float roll) {
    point.xz = mat2(cos(at.w), sin(at.w), -sin(at.w), cos(at.w)) * point.xz;
    point.xy = mat2(cos(roll), -sin(roll), sin(roll), cos(roll)) * point.xy;
    return point + at.xyz;
}

void main() {
    float kind = floor(texcoord.x / 4.0);
    float style = floor(kind / 16.0);
    float slot = kind - 16.0 * style;
    vec4 at = FIGURE_AT(slot);
    vec4 look = FIGURE_LOOK(slot);
    vec3 middle = 0.5 * (vertex + normal);
    vec3 reach = normal - middle;
    vec4 colour = vec4(look.rgb * 0.8, 0.7);
    if (style == 1.0) {
        float spin = TIME * TURN * 2.5 + middle.x;
        reach.xz = mat2(cos(spin), sin(spin), -sin(spin), cos(spin)) * reach.xz;
    } else if (style == 2.0) {
        colour = vec4(look.rgb * 0.42, 0.0);
    } else if (style == 3.0) {
        float ripple = pow(0.5 + 0.5 * sin(length(middle) * 0.16 - TIME * TURN * 0.25), 6.0);
        float haze = 1.0 / (1.0 + dot(middle, middle) / 20000.0);
        colour = vec4(look.rgb * (0.5 + 0.35 * ripple) * haze, 0.0);
    } else if (style == 4.0) {
        colour = vec4(vec3(0.55 + 0.3 * sin(TIME * TURN * 0.3 + middle.x)) * SCENERY, 0.6);
    }
    float radius = texcoord.y * step(0.001, look.r + look.g + look.b);
    stroke(placed(middle - reach, at, look.w), placed(middle + reach, at, look.w),
           texcoord.x - 4.0 * kind, radius, THINNEST, colour);
}
#endif
