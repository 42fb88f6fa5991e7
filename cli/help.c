/* Help, completion and the man page's options, all from the table. */
#include <string.h>

#include "options.h"

static void print_overview(void) {
    puts("Tours, shortest routes and exact counts on the knight's graph.\n\nUsage:");
    for (const command_entry *each = command_table; each < command_table + COMMANDS; each++)
        printf("  knight %-6s %-5s   %s\n", each->name, each->operand, each->summary);
    puts("  knight --help | --version | COMMAND --help | --completion SHELL\n\nFor example:");
    for (int i = TOUR; i <= COUNT; i++) printf("  knight %s\n", command_table[i].example);
}

static void print_options(command which) {
    const command_entry *own = &command_table[which];
    printf("Usage: knight %s %s [OPTIONS]\n  %s\n\nOptions:\n", own->name, own->operand,
           own->summary);
    for (option flag = 0; flag < OPTIONS; flag++) {
        const option_entry *entry = &option_table[flag];
        if (!takes(which, flag)) continue;
        int width = printf("  ");
        if (entry->letter) width += printf("-%c, ", entry->letter);
        width += printf("--%s %s", entry->name, entry->value ? entry->value : "");
        const char *choices = flag == OPT_FORMAT && which == CHECK ? "json" : entry->choices;
        printf("%*s%s%s%s\n", 25 - width, "", entry->summary, choices ? ": " : "",
               choices ? choices : "");
    }
    printf("\nFor example:\n  knight %s\n", own->example);
}

void print_help(command which) {
    if (which == COMMANDS)
        print_overview();
    else
        print_options(which);
    puts("\nBOARD is N, ROWSxCOLS, a map file, or - for a map on stdin. In a map . is free,\n"
         "X a hole, K the start, F the finish, and a number a clue.\n"
         "Exit status: 0 found, 1 proved impossible, 2 bad input, 3 undecided, 4 system failure.");
}

static void print_bash(void) {
    puts("_knight() {\n    local word=${COMP_WORDS[COMP_CWORD]} words=\n    case "
         "${COMP_WORDS[COMP_CWORD - 1]} in");
    for (const option_entry *entry = option_table; entry < option_table + OPTIONS; entry++)
        if (entry->choices) printf("    --%s) words='%s' ;;\n", entry->name, entry->choices);
    printf("    esac\n    if ((COMP_CWORD == 1)); then\n        words='--help --version");
    for (command which = 0; which < COMMANDS; which++) printf(" %s", command_table[which].name);
    puts("'\n    elif [[ $word == -* ]]; then\n        case ${COMP_WORDS[1]} in");
    for (command which = 0; which < COMMANDS; which++) {
        printf("        %s) words='", command_table[which].name);
        for (option flag = 0; flag < OPTIONS; flag++)
            if (takes(which, flag)) printf(" --%s", option_table[flag].name);
        puts("' ;;");
    }
    puts("        esac\n    fi\n    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- "
         "\"$word\")\n}\ncomplete -o default -F _knight knight");
}

static void print_zsh(void) {
    printf("#compdef knight\n\nif ((CURRENT == 2)); then\n    local -a names=(");
    for (command which = 0; which < COMMANDS; which++)
        printf("\n        \"%s:%s\"", command_table[which].name, command_table[which].summary);
    puts(")\n    _describe command names\n    return\nfi\nshift words\n((CURRENT--))\ncase "
         "$words[1] in");
    for (command which = 0; which < COMMANDS; which++) {
        printf("%s) _arguments", command_table[which].name);
        for (option flag = 0; flag < OPTIONS; flag++) {
            const option_entry *entry = &option_table[flag];
            if (!takes(which, flag)) continue;
            printf(" \\\n    \"--%s[%s]", entry->name, entry->summary);
            if (entry->value)
                printf(entry->choices ? ":%s:(%s)" : ":%s:_files", entry->value, entry->choices);
            putchar('"');
        }
        puts(" \\\n    '*:file:_files' ;;");
    }
    puts("esac");
}

bool print_completion(const char *shell) {
    bool is_bash = strcmp(shell, "bash") == 0;
    if (!is_bash && strcmp(shell, "zsh") != 0) return false;
    (is_bash ? print_bash : print_zsh)();
    return true;
}

void print_manual_options(void) {
    puts("\n# OPTIONS");
    for (option flag = 0; flag < OPTIONS; flag++) {
        const option_entry *entry = &option_table[flag];
        printf(entry->letter ? "\n*-%c*, " : "\n", entry->letter);
        printf(entry->value ? "*--%s* _%s_" : "*--%s*", entry->name, entry->value);
        printf("\n\t%s%s%s (", entry->summary, entry->choices ? ": " : "",
               entry->choices ? entry->choices : "");
        const char *comma = "";
        for (command which = 0; which < COMMANDS; which++) {
            if (!takes(which, flag)) continue;
            printf("%s%s", comma, command_table[which].name);
            comma = ", ";
        }
        puts(")");
    }
}
