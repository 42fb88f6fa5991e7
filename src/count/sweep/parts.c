/* The parts of a sweep: where and when they are cut, and what the models expect of them. */
#include "count/sweep/sweep.h"

/* A smaller layer is not worth finding the patterns of two halves for. */
static const double SMALL_LAYER = 16 << 20;

/* The fresh pages of a larger layer cost more than repeating part of a step does. */
static const double LARGE_LAYER = 64 << 20;
static const size_t FEW_STEPS = 1;

/* Shares of the room: a layer is cheap to keep up to the first, and crowds it from the second. */
static const double KEPT_SHARE = 0.08, CROWDING_SHARE = 0.4;

static const size_t LOOK_AHEAD = 8; /* steps */

knight_status kn_narrow_part(kn_sweep *sweep, const kn_sweep_part *wider, const size_t layers[2],
                             kn_sweep_cone cones[2], kn_sweep_part *part) {
    bool is_same = kn_range_size(part->range) == kn_range_size(wider->range);
    for (int side = KN_LEFT; side <= KN_RIGHT; side++)
        part->cones[side] = is_same ? wider->cones[side] : &cones[side];
    if (is_same) return KNIGHT_OK;
    const size_t first[] = {layers[KN_LEFT] + 1, layers[KN_RIGHT] + 1};
    return kn_cones_of_units(&sweep->outline, part->range, wider->cones, first, cones);
}

kn_range_cut kn_cut_range(const kn_sweep *sweep, kn_range range) {
    const kn_patterns *units = &sweep->outline.units;
    kn_slot_pattern first = kn_pattern_at(units, range.first);
    kn_slot_pattern last = kn_pattern_at(units, range.end - 1);
    unsigned slot = (63 - (unsigned)__builtin_clzll(first ^ last)) / 2;
    kn_slot_pattern next_degree = ((first >> 2 * slot) + 1) << 2 * slot;
    return (kn_range_cut){slot, kn_patterns_below(units, next_degree)};
}

double kn_bytes_of_part(const kn_sweep *sweep, const kn_sweep_part *part, int side, size_t layer) {
    return kn_layer_bytes(&sweep->models[side][layer],
                          &kn_cone_at(part->cones[side], layer)->census);
}

/* A cut before the slot is settled repeats part of the steps until it is. Unless those are few,
 * that is done only if the memory would be crowded. While the layer in hand costs little to keep,
 * it looks some steps ahead for that; otherwise it waits for the last moment. Far from the middle a
 * cut would not help, since both halves need nearly all the patterns there.
 *
 * The layers that wider parts keep count as room. Half the units need far more than half of the
 * patterns, so making such a layer again costs less than more cuts would. */
bool kn_is_time_to_cut(const kn_sweep *sweep, const kn_sweep_part *part, kn_range_cut cut, int side,
                       size_t layer) {
    enum { LAYERS_IN_MEMORY = 64 };
    size_t settled = sweep->outline.sides[side].settled[cut.slot];
    double room = sweep->room;
    double next = kn_bytes_of_part(sweep, part, side, layer + 1);
    if (layer >= settled) return next > KN_MIN(SMALL_LAYER, room / LAYERS_IN_MEMORY);
    if (next > LARGE_LAYER && settled - layer <= FEW_STEPS) return true;
    if (next <= KEPT_SHARE * room || settled - layer > sweep->outline.units.slots) return false;
    bool is_cheap = kn_bytes_of_part(sweep, part, side, layer) <= KEPT_SHARE * room;
    size_t last = KN_MIN(layer + (is_cheap ? LOOK_AHEAD : 1), settled);
    for (size_t later = layer + 1; later <= last; later++)
        if (kn_bytes_of_part(sweep, part, side, later) > CROWDING_SHARE * room) return true;
    return false;
}

double kn_seconds_of_step(const kn_sweep *sweep, const kn_sweep_part *part, int side, size_t step) {
    return kn_layer_seconds(&sweep->models[side][step + 1],
                            &kn_cone_at(part->cones[side], step + 1)->census,
                            &sweep->outline.sides[side].steps[step]);
}

double kn_seconds_left(const kn_sweep *sweep, const kn_sweep_part *part, const size_t layers[2]) {
    const kn_outline *outline = &sweep->outline;
    double seconds = 0;
    for (int side = 0; side < outline->side_count; side++)
        for (size_t step = layers[side]; step < outline->sides[side].step_count; step++)
            seconds += kn_seconds_of_step(sweep, part, side, step);
    /* With a mirror, the left side's last layer has the partners too. */
    int right = outline->side_count - 1;
    size_t last = outline->sides[KN_LEFT].step_count;
    double joins = kn_meeting_seconds(&sweep->models[KN_LEFT][last],
                                      &sweep->models[right][outline->sides[right].step_count],
                                      &kn_cone_at(part->cones[KN_LEFT], last)->census);
    return seconds + (outline->middle.mirror ? joins / 2 : joins);
}

void kn_fit_models(kn_sweep *sweep) {
    const kn_outline *outline = &sweep->outline;
    for (int side = 0; side < outline->side_count; side++)
        kn_fit_model(sweep->models[side], outline->sides[side].step_count + 1, outline->units.slots,
                     &sweep->possible_pairings);
}
