#include <stdlib.h>
#include <string.h>

#include "base/job.h"
#include "respell.h"

/* As rows such as "K.X/.(3)F". */
static capture outline(const knight_board *board) {
    capture text = {0};
    const knight_square *start = knight_board_start(board), *end = knight_board_end(board);
    for (knight_square at = {0, 0}; at.row < knight_board_rows(board); at.row++) {
        append(&text, "%s", at.row ? "/" : "");
        for (at.col = 0; at.col < knight_board_cols(board); at.col++) {
            if (knight_board_clue(board, at))
                append(&text, "(%d)", (int)knight_board_clue(board, at));
            else if (start && start->row == at.row && start->col == at.col)
                append(&text, "K");
            else if (end && end->row == at.row && end->col == at.col)
                append(&text, "F");
            else
                append(&text, "%c", knight_board_is_free(board, at) ? '.' : 'X');
        }
    }
    return text;
}

static void assert_reads(const char *map, const char *free_marks, const char *expected) {
    for (respelling how = 0; how < RESPELLINGS; how++) {
        knight_board *board;
        if (knight_board_read(job, respell(map, how), free_marks, &board) != KNIGHT_OK)
            fail_msg("respelling %d of\n%s\n%s", how, map, knight_job_message(job));
        capture found = outline(board);
        if (!found.text || !expected || strcmp(found.text, expected) != 0)
            fail_msg("respelling %d of\n%s\nis %s, not %s", how, map, found.text, expected);
        free(found.text);
        knight_board_free(board);
    }
}

static void one_map_in_many_spellings(void **state) {
    static const char *const maps[] = {
        "K..X\n.X..\n...F\n",
        "soo*\nO#Oo\n.oOf\n",
        "K . . X\n. X . .\n. . . F\n",
        "K\t.\t.\tX\t\n.\tX\t.\t.\t\n.\t.\t.\tF\t\n",
        "K,.,.,X,,\n,,,,,\n.,X,.,.,,\n.,.,.,F,,\n",
        ";K;.;.;X\n;.;X;.;.\n;.;.;.;F\n",
        "\"K\",\".\",\".\",\"X\"\n\".\",\"X\",\".\",\".\"\n\".\",\".\",\".\",\"F\"\n",
        "\"K..X\",\n\".X..\",\n\"...F\"\n",
        "[['K','.','.','X'],\n ['.','X','.','.'],\n ['.','.','.','F']]\n",
        "\n\n  K..X  \n\n  .X..\n\n  ...F\n\n",
        "3 4\nK..X\n.X..\n...F\n",
        "4 3\nK..X\n.X..\n...F\n",
        "3 × 4\nK..X\n.X..\n...F\n",
        "\"3x4\",,,\nK,.,.,X\n.,X,.,.\n.,.,.,F\n",
        "Maze\nK..X\n.X..\n...F\n",
        "# My board no. 2\nsecond line\n3,4\nK..X\n.X..\n...F\n",
        "棋盘\nK..X\n.X..\n...F\n",
        "+----+\n|K..X|\n|.X..|\n|...F|\n+----+\n",
        "┌─┬─┬─┬─┐\n│♞│·│·│×│\n│·│×│·│·│\n│·│·│·│F│\n└─┴─┴─┴─┘\n",
        "| K | . | . | X |\n| - | - | - | - |\n| . | X | . | . |\n| . | . | . | F |\n",
    };
    (void)state;
    for (size_t i = 0; i < KN_LENGTH(maps); i++) assert_reads(maps[i], NULL, "K..X/.X../...F");
}

static void clues_and_sizes(void **state) {
    (void)state;
    assert_reads("01 . 12\n. X .\n", NULL, "(1).(12)/.X.");
    assert_reads("2\n..\n..\n", NULL, "../..");
    assert_reads("2 2\n. .\n. .\n", NULL, "../..");
    assert_reads("1 4\n. .\n. .\n", NULL, "(1)(4)/../..");
    assert_reads("2 3\n. .\n. .\n. .\n", NULL, "(2)(3)/../../..");
    assert_reads("1\n.\n", NULL, "(1)/.");
    assert_reads("1\n", NULL, "(1)");
}

static void free_marks_of_other_people(void **state) {
    static const char *const cases[][3] = {
        {"x", "xx.\n.xx\n", "..X/X.."},
        {"#", " ##\n# K#\n#\n", "X..X/.XK./.XXX"},
        {"0", "  0 0\n0   1 0\n0\n", "X..X/.X(1)./.XXX"},
        {"0", "010\n001\n", ".X./..X"},
        {"0", "0 1 0\n0 0 1\n", ".X./..X"},
        {"1", "011\n010\n", "X../X.X"},
        {"1", "2 3\n0,1,1\n1,1,0\n", "X../..X"},
        {"1", "1 1\n1 0 1\n", "..X/.X."},
        {"0", "0,10,0\n-1,0,1\n", ".(10)./X.(1)"},
        {"0", "0 10 0\n1 0 0\n", ".(10)./(1).."},
        {"0", " 0 10  0\n    0  1\n", ".(10)./X.(1)"},
        {"x", "  1\nx x x\n", "X(1)X/..."},
        {"x", "2 4\nxxx\nx\n", "...X/.XXX"},
        {"x", "Holy board\nxx-\n---\n-xx\n", "..X/XXX/X.."},
        {"-", "--#\n---\n", "..X/..."},
        {" ", "#  #\n K  \n    \n", "X..X/.K../...."},
        {"□", "□■\n■□\n", ".X/X."},
        {"0_", "0_X\n", "..X"},
    };
    (void)state;
    for (size_t i = 0; i < KN_LENGTH(cases); i++)
        assert_reads(cases[i][1], cases[i][0], cases[i][2]);
}

static void damage_is_named(void **state) {
    static const char *const cases[][2] = {
        {"", "sample:1:1: there is no map"},
        {"()\n", "sample:1:1: this row has no squares"},
        {"....\n...\n....\n", "sample:2:4: this row is too short"},
        {"....\n.....\n", "sample:2:5: this row is too long"},
        {". .\n. . .\n", "sample:2:5: this row is too long"},
        {"....\n.. .\n....\n", "sample:2:3: ' ' is no square"},
        {"·?··\n····\n", "sample:1:2: '?' is no square"},
        {"OOZO\nOOOO\n", "sample:1:3: 'Z' is no square"},
        {"OOZ\nOOOO\nOOOO\n", "sample:1:3: 'Z' is no square"},
        {"WWWW\nOOOO\n", "sample:1:1: 'W' is no square"},
        {"ab...\n....\n....\n", "sample:1:1: 'a' is no square"},
        {"....\nthe end\n", "sample:2:1: 't' is no square"},
        {"K...\n..S.\n", "sample:2:3: a second start (K or S); the first is on line 1"},
        {"F..F\n", "sample:1:4: a second finish"},
        {". 0 .\n", "sample:1:3: 0 is a free square to some"},
        {"1101\n1111\n", "--free"},
        {".,,.\n", "sample:1:3: this cell is empty"},
        {"8 8\n...\n...\n",
         "sample:1:1: this line promises 8x8 squares, but the map below has 2x3"},
        {". 99999999999999999999\n", "sample:1:3: a clue may be at most"},
    };
    (void)state;
    for (size_t i = 0; i < KN_LENGTH(cases); i++)
        for (respelling how = 0; how < RESPELLINGS; how++) {
            knight_board *board;
            if (knight_board_read(job, respell(cases[i][0], how), NULL, &board) != KNIGHT_BAD_INPUT)
                fail_msg("this was read:\n%s", cases[i][0]);
            assert_message_has(cases[i][1]);
            assert_null(board);
        }
}

/* Ends are put on squares without a clue, which would hide them. */
static knight_board *random_map(kn_random *random) {
    knight_board *board = random_board(random, kn_random_below(random, 8) ? 4 : 40, 700);
    uint32_t squares = (uint32_t)knight_board_free_squares(board);
    for (uint32_t clues = kn_random_below(random, 2) * 3; clues > 0; clues--)
        assert_ok(knight_board_set_clue(job, board, random_free_square(random, board),
                                        1 + kn_random_below(random, squares)));
    knight_square square = random_free_square(random, board);
    if (!knight_board_clue(board, square))
        assert_ok((kn_random_below(random, 2) ? knight_board_set_start
                                              : knight_board_set_end)(job, board, &square));
    return board;
}

/* The manual lets a first row of two clues pass for the size, if they match it. */
static bool begins_with_its_size(const knight_board *board) {
    return knight_board_cols(board) == 2 && knight_board_clue(board, (knight_square){0, 1}) == 2 &&
           (int64_t)knight_board_clue(board, (knight_square){0, 0}) == knight_board_rows(board) - 1;
}

static void written_maps_come_back(void **state) {
    (void)state;
    for (int round = 0; round < rounds(1500); round++) {
        kn_random random = kn_random_new(1, (uint64_t)round);
        knight_board *board = random_map(&random);
        knight_write_options options = {sizeof options, .format = kn_random_below(&random, 2)};
        capture map = {0}, expected = outline(board);
        assert_ok(knight_board_write(job, board, &options, capture_sink(&map)));
        if (!begins_with_its_size(board)) assert_reads(map.text, NULL, expected.text);
        free(map.text);
        free(expected.text);
        knight_board_free(board);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(one_map_in_many_spellings), TEST(clues_and_sizes),
                                       TEST(free_marks_of_other_people), TEST(damage_is_named),
                                       TEST(written_maps_come_back)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
