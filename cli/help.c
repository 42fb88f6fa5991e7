/* --help, and the options of the man page. */
#include "help.h"

#include <string.h>

enum {
    LINE_WIDTH = 79,    /* a full line of 80 makes some terminals wrap */
    SUMMARY_COLUMN = 24 /* leaves room for the longest option with its value */
};

static void print_overview(void) {
    puts("Tours, shortest routes and exact counts on the knight's graph.\n\nUsage:");
    for (command which = 0; which < COMMANDS; which++) {
        const command_entry *own = &command_table[which];
        printf("  knight %-6s %-5s   %s\n", own->name, own->operand, own->summary);
    }
    puts("  knight --help | --version | COMMAND --help | --completion SHELL\n\nFor example:");
    for (command which = TOUR; which <= COUNT; which++)
        printf("  knight %s\n", command_table[which].example);
}

/* Prints each word after a space, on further lines where it must. Returns the column reached. */
static int print_wrapped(const char *text, int column) {
    while (*text) {
        int length = (int)strcspn(text, " ");
        if (column + 1 + length > LINE_WIDTH) {
            putchar('\n');
            column = printf("%*s", SUMMARY_COLUMN - 1, "");
        }
        column += printf(" %.*s", length, text);
        text += length;
        text += strspn(text, " ");
    }
    return column;
}

static void print_option(const option_entry *entry) {
    int column = printf("  ");
    if (entry->letter) column += printf("-%c, ", entry->letter);
    column += printf("--%s", entry->name);
    if (entry->alias) column += printf(", --%s", entry->alias);
    if (entry->value) column += printf(" %s", entry->value);
    while (column < SUMMARY_COLUMN - 1) column += printf(" ");
    column = print_wrapped(entry->summary, column);
    if (entry->choices) {
        column += printf(":");
        print_wrapped(entry->choices, column);
    }
    putchar('\n');
}

static void print_command(command which) {
    const command_entry *own = &command_table[which];
    printf("Usage: knight %s %s [OPTIONS]\n  %s\n", own->name, own->operand, own->summary);

    /* A heading waits for the first option under it that this command takes. */
    const char *heading = "";
    const char *printed = "";
    for (option flag = 0; flag < OPTIONS; flag++) {
        option_entry entry = option_in(which, flag);
        if (entry.heading) heading = entry.heading;
        if (!takes(which, flag)) continue;
        if (strcmp(heading, printed) != 0) printf("\n%s:\n", heading);
        printed = heading;
        print_option(&entry);
    }
    printf("\nFor example:\n  knight %s\n", own->example);
}

void print_help(command which) {
    if (which == COMMANDS)
        print_overview();
    else
        print_command(which);
    puts("\n"
         "BOARD is N, ROWSxCOLS, AxBxC, infinite, a FEN position, a     Moves:  . B . C .\n"
         "map or a graph's file, or - for stdin. In a map . is free,            A . . . D\n"
         "X a hole, K the start, F the finish, and a number a clue.             . . K . .\n"
         "Exit status: 0 found, 1 proved impossible, 2 bad input,               H . . . E\n"
         "3 undecided, 4 system failure.                                        . G . F .");
}

static void print_takers(option flag) {
    const char *separator = " (";
    for (command which = 0; which < COMMANDS; which++) {
        if (!takes(which, flag)) continue;
        printf("%s%s", separator, command_table[which].name);
        separator = ", ";
    }
    puts(")");
}

void print_manual_options(void) {
    puts("\n# OPTIONS");
    for (option flag = 0; flag < OPTIONS; flag++) {
        option_entry entry = option_in(COMMANDS, flag);
        if (entry.heading) printf("\n## %s\n", entry.heading);
        putchar('\n');
        if (entry.letter) printf("*-%c*, ", entry.letter);
        printf("*--%s*", entry.name);
        if (entry.alias) printf(", *--%s*", entry.alias);
        if (entry.value) printf(" _%s_", entry.value);
        printf("\n\t%s", entry.summary);
        if (entry.choices) printf(": %s", entry.choices);
        print_takers(flag);
    }
}
