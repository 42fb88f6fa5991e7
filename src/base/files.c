/* Sinks and sources on the C library's files. */
#include "knight.h"

static bool write_file(void *file, const void *bytes, size_t size) {
    return fwrite(bytes, 1, size, file) == size;
}

static ptrdiff_t read_file(void *file, void *buffer, size_t capacity) {
    size_t size = fread(buffer, 1, capacity, file);
    return size == 0 && ferror(file) ? -1 : (ptrdiff_t)size;
}

knight_sink knight_file_sink(FILE *file) { return (knight_sink){write_file, file}; }

knight_source knight_file_source(FILE *file, const char *name) {
    return (knight_source){read_file, file, name};
}
