#include "help.h"

#include "flags.h"
#include "grid.h"

#include "fabric-snmpd/util/log.h"
#include "fabric-snmpd/util/text.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { HELP_WIDTH = 80, COMMAND_COLUMN = 12, FLAG_COLUMN = 30 };

/* The text starts in the given column, on the next line if the term reaches that. */
static void print_entry(const char *term, int column, const char *text)
{
    char lead[HELP_WIDTH];
    bool fits = (int)strlen(term) + 4 <= column;
    if (!fits)
        printf("  %s\n", term);
    TEXT_FORMAT(lead, "  %-*s", column - 2, fits ? term : "");
    print_wrapped(lead, (size_t)column, HELP_WIDTH, text);
}

static void print_flag(const struct flag *flag)
{
    char usage[HELP_WIDTH], help[MESSAGE_SIZE];
    TEXT_FORMAT(usage, "--%s%s%s", flag->name, flag->value_name ? " " : "", flag->value_name ?: "");
    TEXT_COPY(help, flag->help);
    if (flag->preset)
        TEXT_APPEND(help, " (%s)", flag->preset);
    print_entry(usage, FLAG_COLUMN, help);
}

/* A command's own flags come before those that it shares with the daemon. */
static void print_flags(const struct command *command)
{
    puts("\nFlags:");
    for (const struct flag *flag = flags; flag->name; flag++)
        if (!flag_is_the_daemons(flag) && flag_matters_to(flag, command))
            print_flag(flag);
    for (const struct flag *flag = flags; flag->name; flag++)
        if (flag_is_the_daemons(flag) && flag_matters_to(flag, command))
            print_flag(flag);
}

void help_print(const struct command *commands, const struct command *command)
{
    bool is_daemon = !*command->name;
    char about[4 * MESSAGE_SIZE];
    printf("Usage: fabric-snmpd %s%s%s\n", command->name, is_daemon ? "" : " ", command->arguments);
    if (is_daemon)
        puts("       fabric-snmpd COMMAND [FLAG]... [WORD]...");
    TEXT_FORMAT(about, "%c%s. %s", toupper((uint8_t)*command->summary), command->summary + 1,
                command->details ?: "");
    text_trim(about);
    putchar('\n');
    print_wrapped("", 0, HELP_WIDTH, about);
    if (*command->examples)
        puts("\nExamples:");
    for (size_t i = 0; i < COUNT_OF(command->examples) && command->examples[i]; i++)
        printf("  fabric-snmpd %s\n", command->examples[i]);
    if (is_daemon)
        puts("\nCommands, each with a --help of its own:");
    for (const struct command *other = commands + 1; is_daemon && other->run; other++)
        print_entry(other->name, COMMAND_COLUMN, other->summary);
    print_flags(command);
}
