#include "draw/raster/cairo_calls.h"

#include "base/loading.h"

/* The system's loader does not look in the folders of Homebrew or MacPorts. */
static const char *const CAIRO_FILES[] = {
#ifdef __APPLE__
    "libcairo.2.dylib", "/opt/homebrew/lib/libcairo.2.dylib", /* Homebrew on Apple silicon */
    "/usr/local/lib/libcairo.2.dylib",                        /* and on Intel */
    "/opt/local/lib/libcairo.2.dylib",                        /* MacPorts */
#else
    "libcairo.so.2",
    "/home/linuxbrew/.linuxbrew/lib/libcairo.so.2",
#endif
};

static bool find_calls(void *library, kn_cairo *cairo) {
    bool found = true;
#define FIND(name) found &= kn_find_call(library, "cairo_" #name, &cairo->name);
    KN_CAIRO_CALLS(FIND)
#undef FIND
    return found;
}

/* The library stays loaded: its font caches do not survive being unloaded. */
knight_status kn_load_cairo(knight_job *job, kn_cairo *cairo) {
    for (size_t i = 0; i < KN_LENGTH(CAIRO_FILES); i++) {
        void *library = dlopen(CAIRO_FILES[i], RTLD_LAZY | RTLD_LOCAL);
        if (library && find_calls(library, cairo)) return KNIGHT_OK;
    }
    return KN_FAIL(job, KNIGHT_SYSTEM_ERROR,
                   "this kind of picture needs cairo (%s), which could not be loaded; SVG does not",
                   CAIRO_FILES[0]);
}

knight_status kn_cairo_outcome(const kn_cairo *cairo, knight_job *job, cairo_status_t status) {
    if (status == CAIRO_STATUS_SUCCESS) return KNIGHT_OK;
    return KN_FAIL(job, KNIGHT_SYSTEM_ERROR, "the picture could not be made: %s",
                   cairo->status_to_string(status));
}
