#include "destination.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "progress.h"

enum { MOST_LINKS = 40 };

static knight_status fail_writing(destination *out) {
    if (!out->failed) complain(out->run, "cannot write %s: %s", out->name, strerror(errno));
    out->failed = true;
    return KNIGHT_SYSTEM_ERROR;
}

static int folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

/* The rename must replace the file that a link leads to, not the link. */
static void follow_links(char path[PATH_SIZE]) {
    char target[PATH_SIZE];
    ptrdiff_t size;
    for (int links = 0; links < MOST_LINKS && (size = readlink(path, target, sizeof target)) > 0;
         links++) {
        size_t kept = target[0] == '/' ? 0 : (size_t)folder_length(path);
        snprintf(path + kept, PATH_SIZE - kept, "%.*s", (int)size, target);
    }
}

static int open_temporary(destination *out, const struct stat *old) {
    mode_t mask = umask(0);
    umask(mask);
    if (old && access(out->name, W_OK) != 0) return -1;
    snprintf(out->path, sizeof out->path, "%s", out->name);
    follow_links(out->path);
    snprintf(out->temporary, sizeof out->temporary, "%.*s.knight-XXXXXX", folder_length(out->path),
             out->path);
    int descriptor = mkstemp(out->temporary);
    if (descriptor >= 0) fchmod(descriptor, old ? old->st_mode & 0777 : 0666 & ~mask);
    return descriptor;
}

knight_status open_destination(session *run, const char *name, destination *out) {
    bool is_stdout = !name || strcmp(name, "-") == 0 || strcmp(name, "/dev/stdout") == 0;
    struct stat old;
    *out = (destination){
        .run = run, .name = is_stdout ? "the output" : name, .descriptor = STDOUT_FILENO};
    if (!is_stdout) {
        bool exists = stat(name, &old) == 0;
        bool is_direct = exists && (!S_ISREG(old.st_mode) || strncmp(name, "/dev/fd/", 8) == 0 ||
                                    strcmp(name, "/dev/stderr") == 0);
        out->descriptor =
            is_direct ? open(name, O_WRONLY | O_APPEND) : open_temporary(out, exists ? &old : NULL);
    }
    if (out->descriptor < 0) return fail_writing(out);
    out->is_terminal = isatty(out->descriptor);
    return KNIGHT_OK;
}

knight_status publish_early(destination *out) {
    if (out->temporary[0] && rename(out->temporary, out->path) != 0) return fail_writing(out);
    out->temporary[0] = '\0';
    return KNIGHT_OK;
}

knight_status require_space(destination *out, double bytes) {
    struct stat facts;
    struct statvfs disk;
    if (fstat(out->descriptor, &facts) != 0 || !S_ISREG(facts.st_mode) ||
        fstatvfs(out->descriptor, &disk) != 0)
        return KNIGHT_OK;
    double room = (double)(geteuid() == 0 ? disk.f_bfree : disk.f_bavail) * (double)disk.f_frsize;
    if (bytes <= room || disk.f_blocks == 0) return KNIGHT_OK;
    return FAIL(out->run, KNIGHT_SYSTEM_ERROR,
                "there is no space for %s: it would take at least %.4g MB, and the disk has %.4g "
                "MB free; --steps gives a part of a tour, and --format moves is the smallest",
                out->name, bytes / 1e6, room / 1e6);
}

static bool write_all(destination *out, const char *bytes, size_t size) {
    if (out->is_terminal && size) clear_progress();
    while (size && !out->failed) {
        ptrdiff_t written = write(out->descriptor, bytes, size);
        if (written < 0) return fail_writing(out) == KNIGHT_OK;
        bytes += written;
        size -= (size_t)written;
    }
    return !out->failed;
}

knight_status flush_destination(destination *out) {
    size_t size = out->buffered;
    out->buffered = 0;
    return write_all(out, out->buffer, size) ? KNIGHT_OK : KNIGHT_SYSTEM_ERROR;
}

static bool take_bytes(void *user, const void *bytes, size_t size) {
    destination *out = user;
    if (out->buffered + size > sizeof out->buffer && flush_destination(out) != KNIGHT_OK)
        return false;
    if (size > sizeof out->buffer || out->is_terminal) return write_all(out, bytes, size);
    memcpy(out->buffer + out->buffered, bytes, size);
    out->buffered += size;
    return true;
}

knight_sink destination_sink(destination *out) { return (knight_sink){take_bytes, out}; }

knight_status put_line(destination *out, const char *text) {
    return take_bytes(out, text, strlen(text)) && take_bytes(out, "\n", 1) ? KNIGHT_OK
                                                                           : KNIGHT_SYSTEM_ERROR;
}

knight_status put_number(destination *out, uint64_t number) {
    char digits[24];
    snprintf(digits, sizeof digits, "%" PRIu64, number);
    return put_line(out, digits);
}

knight_status close_destination(destination *out, knight_status status, bool is_whole) {
    if (is_whole || !out->temporary[0]) flush_destination(out);
    if (out->descriptor != STDOUT_FILENO && close(out->descriptor) != 0) fail_writing(out);
    if (is_whole && !out->failed) publish_early(out);
    if (out->temporary[0]) unlink(out->temporary);
    return out->failed ? KNIGHT_SYSTEM_ERROR : status;
}
