/* Checks the files, and reports on each in turn. */
#ifndef PTXCHECK_CHECK_H
#define PTXCHECK_CHECK_H

#include "ptxcheck/output.h"
#include "ptxcheck/settings.h"

/* Clears `*complete` if a part of the output is missing because of an input. */
enum status check_files(const struct settings *settings, struct output *output, bool *complete);

#endif
