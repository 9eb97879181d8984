/* From the arguments to the settings. */
#ifndef PTXCHECK_COMMAND_LINE_H
#define PTXCHECK_COMMAND_LINE_H

#include "ptxcheck/settings.h"

/* Complains and returns false on a usage fault. Call free_settings either way. */
bool read_command_line(struct settings *settings, int argc, char **argv);

void free_settings(struct settings *settings);

#endif
