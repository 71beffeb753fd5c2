#include "options.h"

#include "flags.h"
#include "help.h"

#include "fabric-snmpd/util/array.h"
#include "fabric-snmpd/util/log.h"
#include "fabric-snmpd/util/text.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* getopt_long gives a flag as this plus its place in the list. */
enum { FIRST_FLAG = 256 };

#define REFUSE(options, ...) (log_line(__VA_ARGS__), exit((options)->command->mistake_status))

/* A command that is named in the wrong place still decides the help, and the exit status. */
static const struct command *find_command(const struct command *commands, int argc, char **argv)
{
    for (int i = 1; i < argc; i++)
        for (const struct command *command = commands + 1; command->run; command++)
            if (!strcmp(argv[i], command->name))
                return command;
    return commands;
}

static _Noreturn void print_help(const struct options *options)
{
    help_print(options->commands, find_command(options->commands, options->argc, options->argv));
    exit(0);
}

static _Noreturn void print_version(void)
{
    puts("fabric-snmpd " FABRIC_SNMPD_VERSION);
    exit(0);
}

static void take_flag(struct options *options, const struct flag *flag, const char *value)
{
    if (!flag->read && !strcmp(flag->name, "help"))
        print_help(options);
    if (!flag->read)
        print_version();
    if (!flag_is_the_daemons(flag) && !flag_matters_to(flag, options->command))
        REFUSE(options, "--%s goes with a command before it: %s", flag->name,
               flag->only_with ?: "one that takes names");
    const char *problem = flag->read(value, (char *)&options->settings + flag->offset);
    if (problem)
        REFUSE(options, "--%s '%.200s': %s", flag->name, value, problem);
    options->has_run_dir |= flag->offset == offsetof(struct settings, run_dir);
}

static void take_snmp_flag(struct options *options, int letter, char *value)
{
    static char names[PROBE_MAX_WORDS][sizeof "-c"];
    struct probe_flags *snmp = &options->snmp;
    if (snmp->count == PROBE_MAX_WORDS)
        REFUSE(options, "too many SNMP flags");
    TEXT_FORMAT(names[snmp->count], "-%c", letter);
    snmp->words[snmp->count] = names[snmp->count];
    snmp->words[snmp->count + 1] = value;
    snmp->count += 2;
}

/* Only the flag's name is quoted, since its value may be a secret. */
static _Noreturn void refuse_flag(const struct options *options, const char *word, const char *problem)
{
    int length = text_starts_with(word, "--") ? (int)strcspn(word, "=") : 2;
    REFUSE(options, "%.*s%s; see --help", length, word, problem);
}

/* The result is never freed. */
static const struct option *long_options(void)
{
    static struct option *list;
    size_t count = 0;
    while (flags[count].name)
        count++;
    list = list ?: array_new(count + 1, sizeof *list);
    for (size_t i = 0; i < count; i++)
        list[i] = (struct option){flags[i].name, flags[i].value_name ? required_argument : no_argument, NULL,
                                  FIRST_FLAG + (int)i};
    return list;
}

/* Stops at the first word that is no flag. Returns whether more flags may follow, as they may not after "--".
 */
static bool take_flags(struct options *options)
{
    const char *letters = options->command->takes_snmp_flags ? "+:hVv:c:u:l:a:A:x:X:n:e:t:r:" : "+:hV";
    opterr = 0;
    for (;;) {
        const char *word = options->argv[optind];
        int flag = getopt_long(options->argc, options->argv, letters, long_options(), NULL);
        if (flag == -1)
            return !word || strcmp(word, "--") != 0;
        if (flag == ':')
            refuse_flag(options, word, " needs a value");
        if (flag == '?')
            refuse_flag(options, word,
                        optopt >= FIRST_FLAG ? ": takes no value" : ": unknown or ambiguous flag");
        if (flag == 'h')
            print_help(options);
        if (flag == 'V')
            print_version();
        if (flag < FIRST_FLAG)
            take_snmp_flag(options, flag, optarg);
        else
            take_flag(options, &flags[flag - FIRST_FLAG], optarg);
    }
}

/* A stray word is not quoted: it may be part of a pass phrase. */
static void take_agent(struct options *options)
{
    if (options->word_count > 1 || (options->word_count && !options->snmp.count))
        REFUSE(options, "unexpected word; %s takes flags and, with SNMP flags, one address; see --help",
               options->command->name);
    options->snmp.agent = options->word_count ? options->words[0] : NULL;
}

static void parse_over(struct options *options, const struct command *commands, struct settings settings,
                       int argc, char **argv)
{
    const struct command *named = find_command(commands, argc, argv);
    bool is_first = named != commands && !strcmp(argv[1], named->name);
    struct command misplaced = commands[0];
    misplaced.mistake_status = named->mistake_status;
    *options = (struct options){commands, is_first ? named : &misplaced, argc, argv, .settings = settings};
    optind = is_first ? 2 : 1;
    for (bool has_flags = take_flags(options); optind < argc; has_flags = has_flags && take_flags(options)) {
        if (!options->command->takes_words && !options->command->takes_snmp_flags)
            REFUSE(options, "unexpected word '%.200s'; a command comes before the flags; see --help",
                   argv[optind]);
        options->words = array_resize(options->words, options->word_count + 1, sizeof *options->words);
        options->words[options->word_count++] = argv[optind++];
    }
    if (options->command->takes_snmp_flags)
        take_agent(options);
    options->command = is_first ? named : commands;
}

static struct settings presets(void)
{
    struct settings settings = {0};
    for (const struct flag *flag = flags; flag->name; flag++)
        if (flag->preset)
            flag->read(flag->preset, (char *)&settings + flag->offset);
    return settings;
}

void options_parse(struct options *options, const struct command *commands, int argc, char **argv)
{
    parse_over(options, commands, presets(), argc, argv);
}

bool options_inherit(struct options *options, int daemon_argc, char **daemon_argv)
{
    /* Static, since what settings have allocated is never freed. */
    static struct options daemon, first;
    first = *options;
    daemon.settings = presets();
    if (daemon_argc)
        options_parse(&daemon, first.commands, daemon_argc, daemon_argv);
    if (first.has_run_dir && strcmp(first.settings.run_dir, daemon.settings.run_dir ?: "") != 0)
        return false;
    parse_over(options, first.commands, daemon.settings, first.argc, first.argv);
    return true;
}
