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

static void assert_reads_with(const char *map, knight_map_options options, const char *expected) {
    options.size = sizeof options;
    for (respelling how = 0; how < RESPELLINGS; how++) {
        knight_board *board;
        if (knight_board_read_map(job, respell(map, how), &options, &board) != KNIGHT_OK)
            fail_msg("respelling %d of\n%s\n%s", how, map, knight_job_message(job));
        capture found = outline(board);
        if (!found.text || !expected || strcmp(found.text, expected) != 0)
            fail_msg("respelling %d of\n%s\nis %s, not %s", how, map, found.text, expected);
        free(found.text);
        knight_board_free(board);
    }
}

static void assert_reads(const char *map, const char *free_marks, const char *expected) {
    assert_reads_with(map, (knight_map_options){.free_marks = free_marks}, expected);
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
        "1\n3 4\nKOOX\nOXOO\nOOOF\n",
        "3\nK..X\n.X..\n...F\n",
        "  a b c d\n3 K . . X 3\n2 . X . . 2\n1 . . . F 1\n  a b c d\n",
        "3 K..X\n2 .X..\n1 ...F\n  abcd\n",
        "  0123\n0 K..X\n1 .X..\n2 ...F\n",
        "My map\n3 4\n  1 2 3 4\nA K . . X\nB . X . .\nC . . . F\n",
        "  1 2 3 4\n1 K . . X\n2 . X . .\n3 . . . F\n",
        "1: K . . X\n2: . X . .\n3: . . . F\n",
        "K..X 3\n.X.. 2\n...F 1\n",
        "A B C D\nK . . X\n. X . .\n. . . F\n",
        ",0,1,2,3\n0,K,.,.,X\n1,.,X,.,.\n2,.,.,.,F\n",
        "r\\c\t1\t2\t3\t4\n1\tK\t.\t.\tX\n2\t.\tX\t.\t.\n3\t.\t.\t.\tF\n",
        "     [,1] [,2] [,3] [,4]\n[1,] K . . X\n[2,] . X . .\n[3,] . . . F\n",
        "  +----+\n3 |K..X|\n2 |.X..|\n1 |...F|\n  +----+\n   abcd\n",
        "K,,,X\n,X,,\n,,,F\n",
        "K\t\t\tX\n\tX\t\t\n\t\t\tF\n",
        "Maze;;;\n3;4;;\nK;;;X\n;X;;\n;;;F\n",
        "\"K\",\"\",\"\",\"X\"\n\"\",\"X\",\"\",\"\"\n\"\",\"\",\"\",\"F\"\n",
        ",A,B,C,D\n1,K,,,X\n2,,X,,\n3,,,,F\n,,,,\n",
        ("|   | a | b | c | d |\n|---|---|---|---|---|\n| 3 | K |   |   | X |\n"
         "| 2 |   | X |   |   |\n| 1 |   |   |   | F |\n"),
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
    assert_reads("1\nK\n", NULL, "K");
    assert_reads("2\n.\n.\n", NULL, "(2)/./.");
    assert_reads("1\n", NULL, "(1)");
}

static void sheets_count_their_empty_cells(void **state) {
    (void)state;
    assert_reads("1,,,\n,,,\n,,,\n", NULL, "(1).../..../....");
    assert_reads(",,\n7,,\n,,2\n,,\n", NULL, ".../(7)../..(2)/...");
    assert_reads("3,2,\n,,\n,,9\n,,\n,,\n", NULL, "(3)(2)./.../..(9)/.../...");
    assert_reads("2,3,\n,,\n,,\n", NULL, ".../...");
    assert_reads("Title,,\n2x3,,\n,,\n,K,\n", NULL, ".../.K.");
    assert_reads(",,,\n,X,X,\n,X,X,\n,,,\n", NULL, "..../.XX./.XX./....");
    assert_reads("+-+-+\n| | |\n+-+-+\n| |4|\n+-+-+\n", NULL, "../.(4)");
    assert_reads("■,,\n,,■\n", " ", "X../..X");
    /* A solved board keeps its margin outside. */
    assert_reads(",,,,\n,1,4,7,\n,6,X,2,\n,3,8,5,\n", NULL, "(1)(4)(7)/(6)X(2)/(3)(8)(5)");
}

static void numbers_are_labels_only_on_evidence(void **state) {
    (void)state;
    assert_reads("1 . .\n2 . .\n3 . .\n", NULL, "(1)../(2)../(3)..");
    assert_reads("1 . .\n2 . .\n3 . .\n4 . .\n", NULL, "../../../..");
    assert_reads("1 2 3 4\n. 7 . .\n", NULL, "(1)(2)(3)(4)/.(7)..");
    assert_reads("  1 2 3\n1 1 . .\n2 . . 2\n3 . 9 .\n", NULL, "(1)../..(2)/.(9).");
    assert_reads("  1 2 3\n1 K . .\n2 . . .\n", NULL, "K../...");
    assert_reads("0 0 1\n1 0 0\n0 1 0\n", "0", "..X/X../.X.");
    assert_reads("0 1 2\n2 1 X\n", "012", ".../..X");
    assert_reads("  0 1 2\n0 0 1 0\n1 0 0 1\n2 1 0 0\n", "0", ".X./..X/X..");
    assert_reads("  a b c\n2   x x\n1 x   x\n", "x", "X../.X.");
    assert_reads("  a b c\n3 N * * 3\n2 * * * 2\n1 * * * 1\n  a b c\n", "*N", ".../.../...");
}

/* Any map, with labels on any of its sides, in any way of counting. */
static void labels_change_nothing(void **state) {
    (void)state;
    for (int round = 0; round < rounds(300); round++) {
        kn_random random = kn_random_new(2, (uint64_t)round);
        int rows = 4 + (int)kn_random_below(&random, 9);
        int cols = 4 + (int)kn_random_below(&random, 14);
        unsigned sides = 1 + kn_random_below(&random, 15);
        int origin = (int)kn_random_below(&random, 2);
        bool descends = kn_random_below(&random, 2);
        bool is_lettered = kn_random_below(&random, 2);
        const char *gap = (const char *[]){" ", ",", "\t", " | "}[kn_random_below(&random, 4)];
        capture head = {0}, map = {0}, expected = {0};
        for (int col = 0; col < cols; col++)
            append(&head, is_lettered ? "%s%c" : "%s%d", gap, col + (is_lettered ? 'a' : origin));
        if (sides & 1) append(&map, "%s\n", head.text);
        for (int row = 0; row < rows; row++) {
            int label = origin + (descends ? rows - 1 - row : row);
            if (sides & 2) append(&map, "%d%s", label, gap);
            append(&expected, "%s", row ? "/" : "");
            for (int col = 0; col < cols; col++) {
                char mark = kn_random_below(&random, 3) ? '.' : 'X';
                append(&map, "%s%c", col ? gap : "", mark);
                append(&expected, "%c", mark);
            }
            if (sides & 4) append(&map, "%s%d", gap, label);
            append(&map, "\n");
        }
        if (sides & 8) append(&map, "%s\n", head.text);
        assert_reads(map.text, NULL, expected.text);
        free(head.text);
        free(map.text);
        free(expected.text);
    }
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
        {"0", "10\n000\n000\n000\n000\n000\n000\n000\n000\n000\n001\n",
         ".../.../.../.../.../.../.../.../.../..X"},
        {"0", "[[0,1,0],[0,0,1]]\n", ".X./..X"},
        {"0", "array([[0, 1, 0],\n       [0, 0, 1]], dtype=int8)\n", ".X./..X"},
        {"0", "int maze[2][3] = { {0, 1, 0},\n {0, 0, 1} };\n", ".X./..X"},
        {"0", "maze = [\n  [0, 1, 0],\n  [0, 0, 1],\n]\n", ".X./..X"},
        {"0", "[[0. 1. 0.]\n [0. 0. 1.]]\n", ".X./..X"},
        {"0", "[[0 1 0]\n [0 0 1]]\n", ".X./..X"},
        {"0", "[0 1 0]\n[0 0 1]\n", ".X./..X"},
        {"0", "0E+00,1,0\n0E+00,0,1\n", ".X./..X"},
        {"1", "1.0e+00 0.0e+00 1.0e+00\n1.0e+00 1.0e+00 0.0e+00\n", ".X./..X"},
        {"0", "N = 2\n0 1\n1 0\n", ".X/X."},
        {"0_", "0_X\n", "..X"},
        {"1", "1\n1 1\n1 1 1\n1\n", ".XX/..X/.../.XX"},
        {"0", "2 0 0 1 1\n0 1\n1 0\n", ".X/X."},
        {" T", "    a   b\n  +---+---+\n2 | X |   |\n  +---+---+\n1 |   | T |\n  +---+---+\n",
         "X./.."},
        {" T", " ┌───┬───┐ \n │   │   │ \n ├───┼───┤ \n │ W │ T │ \n └───┴───┘ \n", "../X."},
        {" T", "|   | a | b |\n| --- | --- | --- |\n| 2 | X |   |\n| 1 |   | T |\n", "X./.."},
        {" T", "W,,\n,,\n,T,\n", "X../.../..."},
        {" ", "+---+\n|K  |\n|   |\n| X |\n+---+\n", "K../.../.X."},
        {" ", "---------\n| K |   |\n---------\n|   | X |\n---------\n", "K./.X"},
        {" ", " --- ---\n|   |   |\n --- ---\n|   | X |\n --- ---\n", "../.X"},
        {"0", "-----\n|0|1|\n|1|0|\n-----\n", ".X/X."},
        {"0", "---\n0-0\n", "XXX/.X."},
        {" ", "  \n+---+---+\n| K |   |\n   \n|   | X |\n   \n", "K./.X"},
        {" ", "#####\n#   #\n## ##\n", "XXXXX/X...X/XX.XX"},
    };
    (void)state;
    for (size_t i = 0; i < KN_LENGTH(cases); i++)
        assert_reads(cases[i][1], cases[i][0], cases[i][2]);
}

static void an_edge_that_the_piece_can_walk_is_clues(void **state) {
    const knight_leaper wazir = {0, 1};
    const knight_wrap rows = KNIGHT_WRAP_ROWS;
    const knight_map_options walks = {.leaper = &wazir};
    (void)state;
    assert_reads("1 2 3 4\n. . . .\n", NULL, "....");
    assert_reads_with(" 1\n .\n .\n .\n .\n .\n .\n .\n .\n10\n", walks,
                      "(1)/././././././././(10)");
    assert_reads_with("1 2 3 4\n. . . .\n", walks, "(1)(2)(3)(4)/....");
    assert_reads_with("1 2 3 4\n. . . .\n", (knight_map_options){.wrap = &rows},
                      "(1)(2)(3)(4)/....");
    assert_reads_with(". . . .\n. . . .\n4 3 2 1\n", walks, "..../..../(4)(3)(2)(1)");
    assert_reads_with(". 1\n. 2\n. 3\n. 4\n", walks, ".(1)/.(2)/.(3)/.(4)");
    assert_reads_with("1,2,3,4\n,,X,\n", walks, "(1)(2)(3)(4)/..X.");
    assert_reads_with("0 1 2 3\n. . . .\n", walks, "....");
    assert_reads_with("  1 2 3 4\n1 . . . .\n2 . . . .\n", walks, "..../....");
}

static void marks_for_an_end_that_the_caller_sets(void **state) {
    (void)state;
    assert_reads_with("S.F\nXK.\n", (knight_map_options){.sets_start = true}, "..F/X..");
    assert_reads_with("K.F\nF.F\n", (knight_map_options){.sets_end = true}, "K../...");
    knight_map_options options = {.size = sizeof options, .sets_end = true};
    knight_board *board;
    assert_int_equal(knight_board_read_map(job, respell("S.K\n", AS_IT_IS), &options, &board),
                     KNIGHT_BAD_INPUT);
}

/* Whatever follows the size, the map below is read as it is alone, or else the header is named. */
static void a_contests_header_is_no_row(void **state) {
    static const char *const codes[][2] = {{"0", "0001"}, {"134", "1111034"}, {".", "...#"}};
    (void)state;
    for (int round = 0; round < rounds(600); round++) {
        kn_random random = kn_random_new(4, (uint64_t)round);
        int rows = 3 + (int)kn_random_below(&random, 7);
        int cols = 3 + (int)kn_random_below(&random, 7);
        const char *const *marks = codes[round % 3];
        const char *gap = (const char *[]){"", " ", ","}[kn_random_below(&random, 3)];
        capture body = {0}, text = {0};
        for (int cell = 0; cell < rows * cols; cell++) {
            uint32_t kinds = cell % cols ? (uint32_t)strlen(marks[1]) : 1;
            append(&body, "%c%s", marks[1][kn_random_below(&random, kinds)],
                   (cell + 1) % cols ? gap : "\n");
        }
        int further = 1 + (int)kn_random_below(&random, 6);
        bool is_turned = kn_random_below(&random, 4) == 0;
        bool has_two_lines = further > 1 && further != cols && kn_random_below(&random, 3) == 0;
        append(&text, "%s%d %d", kn_random_below(&random, 4) ? "" : "1\n", is_turned ? cols : rows,
               is_turned ? rows : cols);
        for (int i = 0; i < further; i++)
            append(&text, "%c%u", i == 0 && has_two_lines ? '\n' : ' ',
                   kn_random_below(&random, 6));
        append(&text, "\n%s", body.text);

        knight_board *alone, *headed;
        assert_ok(knight_board_read(job, respell(body.text, AS_IT_IS), marks[0], &alone));
        capture expected = outline(alone);
        bool is_like_a_row = !has_two_lines && further + 2 == cols && round % 3 == 1;
        if (is_like_a_row &&
            knight_board_read(job, respell(text.text, AS_IT_IS), marks[0], &headed) != KNIGHT_OK) {
            assert_message_has("no row of the map");
        } else {
            if (is_like_a_row) knight_board_free(headed);
            assert_reads(text.text, marks[0], expected.text);
        }
        knight_board_free(alone);
        free(expected.text);
        free(body.text);
        free(text.text);
    }
}

static void a_frame_may_be_drawn_in_free_marks(void **state) {
    (void)state;
    assert_reads(" _ _ _\n|_|_|_|\n|_|T|_|\n", "_", ".../.X.");
}

static void a_header_may_have_names(void **state) {
    (void)state;
    assert_reads("R=2 C=3\n0 1 0\n0 0 0\n", "0", ".(1)./...");
    assert_reads("N=2, M=3\n010\n000\n", "0", ".X./...");
    assert_reads("2 3 a1 c2\n010\n000\n", "0", ".X./...");
}

static void other_numbers_round_a_maze_are_refused(void **state) {
    static const char *const maps[] = {"7 0 2\n0 1 0 0\n0 0 0 0\n",
                                       "7 0 2\n0100\n0000\n",
                                       "3 4 2\n0 1 0 0\n0 0 0 0\n0 0 0 0\n0\n",
                                       "0 2 0 0\n0 0 0 0\n0 0 0 0\n0 0\n2 3\n",
                                       "2 4 1 2\n0 2 0 0\n0 0 0 3\n",
                                       "3 0 2\n0 1 0\n0 0 0\n0 0 0\n"};
    (void)state;
    for (size_t i = 0; i < KN_LENGTH(maps); i++) {
        knight_board *board;
        if (knight_board_read(job, respell(maps[i], AS_IT_IS), "0", &board) != KNIGHT_BAD_INPUT)
            fail_msg("this was read:\n%s", maps[i]);
        assert_message_has("no row of the map");
    }
}

static void each_cell_may_have_brackets(void **state) {
    static const char *const maps[] = {"[K][ ][ ]\n[ ][ ][ ]\n[X][ ][F]\n",
                                       "(K) ( ) ( )\n( ) ( ) ( )\n(X) ( ) (F)\n",
                                       "[ K ][   ][   ]\n[   ][   ][   ]\n[ X ][   ][ F ]\n",
                                       "   a  b  c\n3 [K][ ][ ]\n2 [ ][ ][ ]\n1 [X][ ][F]\n"};
    (void)state;
    for (size_t i = 0; i < KN_LENGTH(maps); i++) {
        assert_reads(maps[i], " ", "K../.../X.F");
        assert_reads(maps[i], NULL, "K../.../X.F");
    }
    assert_reads("[K][.][.]\n[.][ ][F]\n", ".", "K../.XF");
    assert_reads("[][]K \n  F[][\n", " ", "XXXXK./..FXXX");
}

static void a_title_may_be_cyrillic_in_shift_jis(void **state) {
    static const char map[] =
        "\x84\x44\x84\x80\x84\x83\x84\x7b\x84\x70 \x84\x7b\x84\x80\x84\x7e\x84\x91\nK..\n..F\n";
    static const char *const marks[] = {NULL, "."};
    (void)state;
    for (size_t i = 0; i < KN_LENGTH(marks); i++) {
        knight_board *board;
        feed source = {map, strlen(map), false};
        assert_ok(knight_board_read(job, feed_source(&source), marks[i], &board));
        assert_int_equal(knight_board_rows(board), 2);
        knight_board_free(board);
    }
}

static void blanks_that_may_be_padding_are_refused(void **state) {
    (void)state;
    knight_source map = respell("+-------+\n| K     |\n|   X   |\n+-------+\n", AS_IT_IS);
    knight_board *board;
    assert_int_equal(knight_board_read(job, map, " ", &board), KNIGHT_BAD_INPUT);
    assert_message_has("sample:2:1: the blanks inside this frame");
}

static void damage_is_named(void **state) {
    static const char *const cases[][2] = {
        {"", "sample:1:1: there is no map"},
        {"[[]]\n", "sample:1:1: this row has no squares"},
        {"m = [[., .,\n .]]\n", "sample:1:6: this list does not end on its line"},
        {"m = [[., .], [., ?]]\n", "sample:1:18: '?' is no square"},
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
        {"1101\n1111\n", "name the free characters"},
        {".,,.\n", "sample:1:3: this cell is empty"},
        {"a b c\n. .\n. .\n", "sample:1:1: this line labels 3 columns, but the map has 2"},
        {"  a b\n2 . .\n1 . ?\n", "sample:3:5: '?' is no square"},
        {"1,,,\n,,\n,,,5\n", "sample:2:3: this row is too short: others have 4"},
        {"Title,,\n,,\n1,,\n,,\n", "sample:2:1: this empty row may be the board's first"},
        {"| | |\n|---|---|\n|1| |\n| |5|\n", "sample:1:1: this empty row may be"},
        {"3,,\n,,\n,1,\n,,\n", "sample:1:1: this number may be the size or a clue"},
        {"nan,,1\n,,\n,4,\n", "sample:1:1: 'nan' is no square"},
        {"8 8\n...\n...\n",
         "sample:1:1: this line promises 8x8 squares, but the map below has 2x3"},
        {"0,3,\n", "sample:1:1: 0 is a free square to some"},
        {"9999x9999x9999\n...\n", "sample:1:1: a box has at most"},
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

/* Clues that a reader could take for something else: the size, or labels along an edge. */
static void add_doubtful_clues(kn_random *random, knight_board *board) {
    int64_t rows = knight_board_rows(board);
    int64_t cols = knight_board_cols(board);
    uint32_t kind = kn_random_below(random, 6);
    bool descends = kn_random_below(random, 2);
    int64_t count = kind == 0 ? KN_MIN(cols, 2) : kind == 1 ? 1 : kind < 4 ? cols : rows;
    for (int64_t i = 0; i < count; i++) {
        knight_square places[] = {{0, i}, {0, i}, {0, i}, {rows - 1, i}, {i, 0}, {i, cols - 1}};
        int64_t step = descends ? count - i : i + 1;
        if (kind == 0) step = i ? cols : rows - 1;
        if (kind == 1 && rows * cols >= 123) step = 123;
        assert_ok(knight_board_set_hole(job, board, places[kind], false));
        assert_ok(knight_board_set_clue(job, board, places[kind], (uint64_t)step));
    }
}

/* Ends are put on squares without a clue, which would hide them. */
static knight_board *random_map(kn_random *random) {
    knight_board *board;
    if (kn_random_below(random, 50) == 0)
        assert_ok(knight_board_new(job, 130, 1, &board));
    else
        board = random_board(random, kn_random_below(random, 8) ? 5 : 40, 700);
    uint32_t squares = (uint32_t)knight_board_free_squares(board);
    for (uint32_t clues = kn_random_below(random, 2) * 3; clues > 0; clues--)
        assert_ok(knight_board_set_clue(job, board, random_free_square(random, board),
                                        1 + kn_random_below(random, squares)));
    for (uint32_t edges = kn_random_below(random, 3); edges > 0; edges--)
        add_doubtful_clues(random, board);
    knight_square square = random_free_square(random, board);
    if (!knight_board_clue(board, square))
        assert_ok((kn_random_below(random, 2) ? knight_board_set_start
                                              : knight_board_set_end)(job, board, &square));
    return board;
}

/* With its wrap and piece, and without. */
static void assert_comes_back(const knight_board *board, knight_format format) {
    knight_write_options writing = {.size = sizeof writing, .format = format};
    knight_wrap wrap = knight_board_wrap(board);
    knight_leaper leaper = knight_board_leaper(board);
    capture map = {0}, expected = outline(board);
    assert_ok(knight_board_write(job, board, &writing, capture_sink(&map)));
    assert_reads(map.text, NULL, expected.text);
    assert_reads_with(map.text, (knight_map_options){.wrap = &wrap, .leaper = &leaper},
                      expected.text);
    free(map.text);
    free(expected.text);
}

static void written_maps_come_back(void **state) {
    (void)state;
    for (int round = 0; round < rounds(1500); round++) {
        kn_random random = kn_random_new(1, (uint64_t)round);
        knight_board *board = random_map(&random);
        assert_comes_back(board, kn_random_below(&random, 2));
        knight_board_free(board);
    }
}

/* The solution, as a grid, is a map with a clue on every square. */
static bool read_puzzle_back(void *user, const knight_board *puzzle, const knight_path *solution) {
    int *puzzles = user;
    knight_write_options writing = {.size = sizeof writing,
                                    .format = (knight_format)(++*puzzles % 2)};
    assert_comes_back(puzzle, writing.format);
    knight_board *solved;
    assert_ok(knight_board_copy(job, puzzle, &solved));
    for (uint64_t step = 1; step <= knight_board_free_squares(puzzle); step++) {
        knight_square square;
        assert_int_equal(knight_path_squares(solution, step, &square, 1), 1);
        assert_ok(knight_board_set_clue(job, solved, square, step));
    }
    knight_wrap wrap = knight_board_wrap(puzzle);
    knight_leaper leaper = knight_board_leaper(puzzle);
    capture grid = {0}, expected = outline(solved);
    assert_ok(knight_path_write(job, solution, &writing, capture_sink(&grid)));
    assert_reads_with(grid.text, (knight_map_options){.wrap = &wrap, .leaper = &leaper},
                      expected.text);
    free(grid.text);
    free(expected.text);
    knight_board_free(solved);
    return true;
}

static void puzzles_and_their_solutions_come_back(void **state) {
    (void)state;
    int puzzles = 0;
    for (int round = 0; round < rounds(1500); round++) {
        kn_random random = kn_random_new(3, (uint64_t)round);
        knight_board *board = random_board(&random, 2 + round % 6, 16);
        knight_puzzle_options options = {
            .size = sizeof options,
            .seed = (uint64_t)round,
            .clues = kn_random_below(&random, (uint32_t)knight_board_free_squares(board) + 1)};
        (void)knight_make_puzzles(job, board, &options, 1, read_puzzle_back, &puzzles);
        knight_board_free(board);
    }
    assert_true(puzzles > rounds(1500) / 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(one_map_in_many_spellings),
                                       TEST(clues_and_sizes),
                                       TEST(free_marks_of_other_people),
                                       TEST(damage_is_named),
                                       TEST(each_cell_may_have_brackets),
                                       TEST(a_title_may_be_cyrillic_in_shift_jis),
                                       TEST(blanks_that_may_be_padding_are_refused),
                                       TEST(an_edge_that_the_piece_can_walk_is_clues),
                                       TEST(marks_for_an_end_that_the_caller_sets),
                                       TEST(a_contests_header_is_no_row),
                                       TEST(a_frame_may_be_drawn_in_free_marks),
                                       TEST(a_header_may_have_names),
                                       TEST(other_numbers_round_a_maze_are_refused),
                                       TEST(puzzles_and_their_solutions_come_back),
                                       TEST(written_maps_come_back),
                                       TEST(sheets_count_their_empty_cells),
                                       TEST(numbers_are_labels_only_on_evidence),
                                       TEST(labels_change_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
