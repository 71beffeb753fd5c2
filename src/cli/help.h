/* What --help prints, from the lists of commands and flags. The completion reads it. */
#pragma once

#include "command.h"

/* The daemon's help also lists the commands. */
void help_print(const struct command *commands, const struct command *command);
