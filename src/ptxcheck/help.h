/* The actions of --help, --version and --explain. */
#ifndef PTXCHECK_HELP_H
#define PTXCHECK_HELP_H

#include "ptxcheck/settings.h"

action_fn print_help;
action_fn print_version;
action_fn print_explanation;

#endif
