/* The baseline for routes: a queue search on a padded byte grid, with an array for its queue and an
 * early exit. It reads the batch with one call, and trusts it. Trying the moves in order from the
 * start reaches each square by its alphabetically first route. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SIDE = 1000,
    PAD = 2,
    MOST_CELLS = (SIDE + 2 * PAD) * (SIDE + 2 * PAD),
    MOST_BYTES = 11 << 20,
    BLOCKED = 'X'
};

static char text[MOST_BYTES], route[MOST_CELLS];
static uint8_t
    grid[MOST_CELLS]; /* 0 if free and unseen; else BLOCKED, or the move that came here plus 1 */
static int32_t queue[MOST_CELLS];

static void solve(int width, int start, int end) {
    const int steps[8] = {-width - 2, -2 * width - 1, -2 * width + 1, -width + 2,
                          width + 2,  2 * width + 1,  2 * width - 1,  width - 2};
    queue[0] = start;
    grid[start] = BLOCKED;
    for (int head = 0, tail = 1; head < tail && !grid[end]; head++)
        for (int move = 0, from = queue[head]; move < 8; move++) {
            int to = from + steps[move];
            if (grid[to]) continue;
            grid[to] = (uint8_t)(move + 1);
            queue[tail++] = to;
        }
    if (!grid[end]) {
        puts("Neigh");
        return;
    }
    char *letter = route + sizeof route - 1;
    for (int at = end; at != start; at -= steps[grid[at] - 1])
        *--letter = (char)('A' + grid[at] - 1);
    printf("Whinny\n%s\n", letter);
}

int main(int count, char **arguments) {
    FILE *file = count == 2 ? fopen(arguments[1], "rb") : NULL;
    if (!file || !fread(text, 1, sizeof text - 1, file)) return 2;
    fclose(file);
    char *at = text;
    for (long cases = strtol(at, &at, 10); cases > 0; cases--) {
        int rows = (int)strtol(at, &at, 10), cols = (int)strtol(at, &at, 10),
            width = cols + 2 * PAD, ends[2] = {0, 0};
        at++;
        for (int i = 0; i < 2; i++) {
            int place = (int)(strchr(at, "KF"[i]) - at);
            ends[i] = (place / (cols + 1) + PAD) * width + place % (cols + 1) + PAD;
        }
        memset(grid, BLOCKED, (size_t)(rows + 2 * PAD) * (size_t)width);
        for (int row = 0; row < rows; row++, at += cols + 1) {
            uint8_t *cells = &grid[(row + PAD) * width + PAD];
            for (int col = 0; col < cols; col++) cells[col] = at[col] == BLOCKED ? BLOCKED : 0;
        }
        solve(width, ends[0], ends[1]);
    }
    return 0;
}
