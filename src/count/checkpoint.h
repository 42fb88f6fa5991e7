/* Files of saved progress. Each is replaced in one step, so a kill or a full disk leaves the old
 * one.
 *
 *     knight checkpoint 1 LF  the question LF  words...  checksum
 *
 * Words are 64 bits, lowest byte first. The checksum covers all that comes before it. */
#ifndef KN_COUNT_CHECKPOINT_H
#define KN_COUNT_CHECKPOINT_H

#include "base/bignum.h"
#include "base/phrase.h"

enum { KN_QUESTION_SIZE = 256, KN_PATH_SIZE = 4096 };

/* A question as a message should quote it. */
typedef kn_phrase kn_reword_fn(const void *user, const char *question);

typedef struct kn_checkpoint {
    knight_job *job;
    int folder; /* open and locked; -1 without a checkpoint */
    const char *folder_name;
    char question[KN_QUESTION_SIZE];
    kn_reword_fn *reword;
    const void *user;
} kn_checkpoint;

/* Makes the folder if need be, and refuses it if a file in it is damaged or for another question.
 * A NULL name gives no checkpoint. Close it whatever the status. */
knight_status kn_checkpoint_open(kn_checkpoint *saved, knight_job *job, const char *folder,
                                 const char *question, kn_reword_fn *reword, const void *user);
void kn_checkpoint_close(kn_checkpoint *saved);

/* One file, being read or written. The first failure sticks. */
typedef struct kn_record_file {
    const kn_checkpoint *saved;
    char name[64];
    FILE *file; /* NULL when there is nothing to read */
    uint64_t checksum, words_left;
    knight_status status;
} kn_record_file;

kn_record_file kn_begin_writing(const kn_checkpoint *saved, const char *name);
void kn_write_words(kn_record_file *record, const uint64_t *words, size_t count);
void kn_write_word(kn_record_file *record, uint64_t word);
void kn_write_natural(kn_record_file *record, const kn_natural *number);
knight_status kn_end_writing(kn_record_file *record);

kn_record_file kn_begin_reading(const kn_checkpoint *saved, const char *name);
void kn_read_words(kn_record_file *record, uint64_t *words, size_t count);
uint64_t kn_read_word(kn_record_file *record);
/* A number of things that follow, each of at least so many words; 0 after a failure. */
size_t kn_read_count(kn_record_file *record, size_t words_each);
void kn_read_natural(kn_record_file *record, kn_natural *number);
/* Whether only the checksum is left. */
static inline bool kn_is_record_over(const kn_record_file *record) {
    return record->words_left <= 1;
}
/* For contents that make no sense. */
void kn_refuse_record(kn_record_file *record, const char *why);
knight_status kn_end_reading(kn_record_file *record);

bool kn_has_record(const kn_checkpoint *saved, const char *name);

/* Removes the records whose names begin so. */
void kn_remove_records(const kn_checkpoint *saved, const char *prefix);

#endif
