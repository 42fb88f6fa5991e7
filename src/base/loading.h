/* For a library that is loaded on first use. */
#ifndef KN_BASE_LOADING_H
#define KN_BASE_LOADING_H

#include <dlfcn.h>
#include <stdbool.h>
#include <string.h>

/* Stores the address of a function in the pointer at `pointer`. False if there is no such name. */
static inline bool kn_find_call(void *library, const char *name, void *pointer) {
    void *address = dlsym(library, name);
    memcpy(pointer, &address, sizeof address);
    return address != NULL;
}

#endif
