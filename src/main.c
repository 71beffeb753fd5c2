#include "commands/status.h"
#include "options.h"
#include "supervisor.h"

int main(int argc, char **argv)
{
    static struct options options;
    options_parse(&options, argc, argv);
    if (options.program == PROGRAM_STATUS)
        return status_run(&options.settings, options.json);
    return supervisor_run(&options.settings);
}
