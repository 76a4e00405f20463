// The nebula for a GPU that is missing frames: coloured at its vertices alone.
#ifdef FRAGMENT
void main() { gl_FragColor = vec4(mist, 1.0); }
#endif
