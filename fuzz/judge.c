#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0) return 0;
    text input = {data + 1, size - 1};
    knight_job *job = new_job();
    knight_judge_options options = {sizeof options, .letters = data[0] & 1 ? "BCAHGFDE" : NULL};
    knight_status status =
        knight_judge(job, source_of(&input), &options, (knight_sink){discard, NULL});
    require_place(job, status);
    end_job(job, status);
    return 0;
}
