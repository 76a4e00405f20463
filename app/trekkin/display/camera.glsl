// A perspective camera. The scene's own source declares `u` before this, and leaves it the first four.
// LENS: scale x, scale y, shift x, shift y.
#ifdef VERTEX
#define CAMERA_X u[0]
#define CAMERA_Y u[1]
#define CAMERA_Z u[2]
#define LENS u[3]

const float NEAR = 1.0;
const vec4 NOWHERE = vec4(2.0, 2.0, 2.0, 1.0);

vec3 seen(vec3 world) {
    vec4 point = vec4(world, 1.0);
    return vec3(dot(CAMERA_X, point), dot(CAMERA_Y, point), dot(CAMERA_Z, point));
}

vec4 projected(vec3 view) {
    return vec4(view.xy * LENS.xy + LENS.zw * view.z, view.z * 0.999 - 2.0 * NEAR, view.z);
}
#endif
