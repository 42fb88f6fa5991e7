#include "count/checkpoint.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/random.h"
#include "base/words.h"

#define MAGIC "knight checkpoint "
#define HEADING MAGIC "1\n"
#define ENDING ".checkpoint"
#define UNFINISHED "unfinished.tmp"

enum { BATCH = 512 }; /* words: one page of buffer */

/* A count that was just killed may take a moment to let go of the folder: wait up to two seconds.
 */
enum { LOCK_TRIES = 100, LOCK_PAUSE_MICROSECONDS = 20000 };

static void fail_system(kn_record_file *record, const char *action) {
    if (record->status != KNIGHT_OK) return;
    record->status =
        KN_FAIL(record->saved->job, KNIGHT_SYSTEM_ERROR, "cannot %s the checkpoint %s/%s: %s",
                action, record->saved->folder_name, record->name, strerror(errno));
}

void kn_refuse_record(kn_record_file *record, const char *why) {
    if (record->status != KNIGHT_OK) return;
    record->status =
        KN_FAIL(record->saved->job, KNIGHT_BAD_INPUT,
                "the checkpoint %s/%s %s; it is left untouched, so use another folder or remove it",
                record->saved->folder_name, record->name, why);
}

static void add_to_checksum(kn_record_file *record, uint64_t word) {
    record->checksum = kn_mix(record->checksum ^ word) + 1;
}

static void add_text_to_checksum(kn_record_file *record, const char *text) {
    while (*text) add_to_checksum(record, (unsigned char)*text++);
}

static FILE *open_in_folder(const kn_checkpoint *saved, const char *name, int flags,
                            const char *mode) {
    int descriptor = openat(saved->folder, name, flags | O_CLOEXEC, 0666);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, mode);
    if (descriptor >= 0 && !file) close(descriptor);
    return file;
}

static kn_record_file new_record(const kn_checkpoint *saved, const char *name) {
    kn_record_file record = {.saved = saved};
    snprintf(record.name, sizeof record.name, "%s" ENDING, name);
    return record;
}

kn_record_file kn_begin_writing(const kn_checkpoint *saved, const char *name) {
    kn_record_file record = new_record(saved, name);
    if (saved->folder < 0) return record;
    record.file = open_in_folder(saved, UNFINISHED, O_WRONLY | O_CREAT | O_TRUNC, "wb");
    if (!record.file || fprintf(record.file, HEADING "%s\n", saved->question) < 0)
        fail_system(&record, "write");
    add_text_to_checksum(&record, HEADING);
    add_text_to_checksum(&record, saved->question);
    return record;
}

void kn_write_words(kn_record_file *record, const uint64_t *words, size_t count) {
    for (size_t done = 0; done < count && record->file && record->status == KNIGHT_OK;
         done += BATCH) {
        uint64_t stored[BATCH];
        size_t part = KN_MIN(count - done, (size_t)BATCH);
        for (size_t i = 0; i < part; i++) {
            add_to_checksum(record, words[done + i]);
            stored[i] = kn_little_endian(words[done + i]);
        }
        if (fwrite(stored, sizeof *stored, part, record->file) != part)
            fail_system(record, "write");
    }
}

void kn_write_word(kn_record_file *record, uint64_t word) { kn_write_words(record, &word, 1); }

void kn_write_natural(kn_record_file *record, const kn_natural *number) {
    kn_write_word(record, number->count);
    kn_write_words(record, number->limbs, number->count);
}

knight_status kn_end_writing(kn_record_file *record) {
    int folder = record->saved->folder;
    if (!record->file) return record->status;
    kn_write_word(record, record->checksum);
    if (fflush(record->file) != 0 || fsync(fileno(record->file)) != 0) fail_system(record, "write");
    if (fclose(record->file) != 0) fail_system(record, "write");
    if (record->status == KNIGHT_OK && renameat(folder, UNFINISHED, folder, record->name) != 0)
        fail_system(record, "write");
    if (record->status == KNIGHT_OK)
        fsync(folder);
    else
        unlinkat(folder, UNFINISHED, 0);
    return record->status;
}

/* Reads the two lines of text, and leaves the question in `question`. */
static void read_heading(kn_record_file *record, char question[KN_QUESTION_SIZE + 1]) {
    char heading[sizeof HEADING + 8];
    struct stat facts;
    if (!fgets(heading, sizeof heading, record->file) ||
        strncmp(heading, MAGIC, strlen(MAGIC)) != 0)
        kn_refuse_record(record, "is damaged: it does not begin as a checkpoint does");
    else if (strcmp(heading, HEADING) != 0)
        kn_refuse_record(record,
                         "is damaged, or has a format version that only a later release knows");
    else if (!fgets(question, KN_QUESTION_SIZE + 1, record->file) || !strchr(question, '\n'))
        kn_refuse_record(record, "is damaged: its question is cut short");
    else if (fstat(fileno(record->file), &facts) != 0)
        fail_system(record, "read");
    else if ((facts.st_size - ftello(record->file)) % 8 != 0)
        kn_refuse_record(record, "is damaged: it has the wrong length");
    else
        record->words_left = (uint64_t)(facts.st_size - ftello(record->file)) / 8;
    question[record->status == KNIGHT_OK ? strcspn(question, "\n") : 0] = '\0';
    add_text_to_checksum(record, HEADING);
    add_text_to_checksum(record, question);
}

static kn_record_file open_record(kn_record_file record, char question[KN_QUESTION_SIZE + 1]) {
    if (record.saved->folder < 0) return record;
    record.file = open_in_folder(record.saved, record.name, O_RDONLY, "rb");
    if (record.file)
        read_heading(&record, question);
    else if (errno != ENOENT)
        fail_system(&record, "read");
    return record;
}

kn_record_file kn_begin_reading(const kn_checkpoint *saved, const char *name) {
    char question[KN_QUESTION_SIZE + 1];
    return open_record(new_record(saved, name), question);
}

void kn_read_words(kn_record_file *record, uint64_t *words, size_t count) {
    if (count == 0) return;
    if (count > record->words_left) kn_refuse_record(record, "is damaged: it is cut short");
    if (record->status == KNIGHT_OK && fread(words, sizeof *words, count, record->file) != count)
        fail_system(record, "read");
    if (record->status != KNIGHT_OK) {
        memset(words, 0, count * sizeof *words);
        return;
    }
    record->words_left -= count;
    for (size_t i = 0; i < count; i++) {
        words[i] = kn_little_endian(words[i]);
        add_to_checksum(record, words[i]);
    }
}

uint64_t kn_read_word(kn_record_file *record) {
    uint64_t word;
    kn_read_words(record, &word, 1);
    return word;
}

size_t kn_read_count(kn_record_file *record, size_t words_each) {
    uint64_t count = kn_read_word(record);
    if (count > record->words_left / words_each)
        kn_refuse_record(record, "is damaged: it is cut short");
    return record->status == KNIGHT_OK ? (size_t)count : 0;
}

void kn_read_natural(kn_record_file *record, kn_natural *number) {
    size_t count = kn_read_count(record, 1);
    if (count)
        record->status = kn_reserve(record->saved->job, &number->limbs, &number->capacity, count,
                                    sizeof(uint64_t));
    number->count = record->status == KNIGHT_OK ? count : 0;
    kn_read_words(record, number->limbs, number->count);
}

knight_status kn_end_reading(kn_record_file *record) {
    if (record->file) fclose(record->file);
    return record->status;
}

bool kn_has_record(const kn_checkpoint *saved, const char *name) {
    return saved->folder >= 0 &&
           faccessat(saved->folder, new_record(saved, name).name, F_OK, 0) == 0;
}

/* The name of the folder's next record, or NULL. */
static const char *next_record(DIR *listing) {
    for (;;) {
        const struct dirent *entry = readdir(listing);
        if (!entry) return NULL;
        const char *ending = strrchr(entry->d_name, '.');
        if (ending && strcmp(ending, ENDING) == 0) return entry->d_name;
    }
}

void kn_remove_records(const kn_checkpoint *saved, const char *prefix) {
    DIR *listing = saved->folder < 0 ? NULL : opendir(saved->folder_name);
    if (!listing) return;
    for (const char *name = next_record(listing); name; name = next_record(listing))
        if (strncmp(name, prefix, strlen(prefix)) == 0) unlinkat(saved->folder, name, 0);
    closedir(listing);
}

static knight_status verify(const kn_checkpoint *saved, const char *file_name) {
    char question[KN_QUESTION_SIZE + 1] = "";
    kn_record_file record = {.saved = saved};
    snprintf(record.name, sizeof record.name, "%.63s", file_name);
    record = open_record(record, question);
    uint64_t words[BATCH];
    while (record.status == KNIGHT_OK && record.words_left > 1)
        kn_read_words(&record, words, (size_t)KN_MIN(record.words_left - 1, BATCH));
    uint64_t expected = record.checksum;
    if (kn_read_word(&record) != expected)
        kn_refuse_record(&record, "is damaged: its checksum is wrong");
    if (strcmp(question, saved->question) != 0) {
        kn_phrase why = {0};
        kn_say(&why, "is for another question, '%s', and this is '%s'",
               saved->reword(saved->user, question).text,
               saved->reword(saved->user, saved->question).text);
        kn_refuse_record(&record, why.text);
    }
    return kn_end_reading(&record);
}

static knight_status fail_folder(const kn_checkpoint *saved) {
    return KN_FAIL(saved->job, KNIGHT_SYSTEM_ERROR, "cannot use %s for checkpoints: %s",
                   saved->folder_name,
                   errno == EWOULDBLOCK ? "another count is using it" : strerror(errno));
}

static knight_status verify_all(const kn_checkpoint *saved) {
    DIR *listing = opendir(saved->folder_name);
    if (!listing) return fail_folder(saved);
    knight_status status = KNIGHT_OK;
    for (const char *name; status == KNIGHT_OK && (name = next_record(listing));)
        status = verify(saved, name);
    closedir(listing);
    return status;
}

/* Some file systems have no locks, and are used without one. */
static bool lock_folder(int folder) {
    for (int tries = 0; flock(folder, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK; tries++) {
        if (tries == LOCK_TRIES) return false;
        usleep(LOCK_PAUSE_MICROSECONDS);
    }
    return true;
}

static void make_folders(const char *name) {
    char path[KN_PATH_SIZE];
    snprintf(path, sizeof path, "%s/", name);
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0777);
        *slash = '/';
    }
}

knight_status kn_checkpoint_open(kn_checkpoint *saved, knight_job *job, const char *folder,
                                 const char *question, kn_reword_fn *reword, const void *user) {
    *saved = (kn_checkpoint){
        .job = job, .folder = -1, .folder_name = folder, .reword = reword, .user = user};
    snprintf(saved->question, sizeof saved->question, "%s", question);
    if (!folder) return KNIGHT_OK;
    make_folders(folder);
    saved->folder = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (saved->folder < 0 || !lock_folder(saved->folder)) return fail_folder(saved);
    return verify_all(saved);
}

void kn_checkpoint_close(kn_checkpoint *saved) {
    if (saved->folder >= 0) close(saved->folder);
    saved->folder = -1;
}
