/* The options. To add one, give it a row in options.c, tests, and entries in the manual and the man page, which a
 * test compares with --help. The bash completion reads --help and the lists in usage errors. */
#ifndef PTXCHECK_OPTIONS_H
#define PTXCHECK_OPTIONS_H

#include "ptxcheck/settings.h"

struct option {
    const char *name;     /* with its dashes; NULL ends the table */
    const char *alias;    /* another spelling, or NULL */
    const char *argument; /* its name in --help; NULL if it takes none */
    /* Complains and returns false if the argument will not do. NULL in a row whose name is a heading of --help. */
    bool (*apply)(struct settings *settings, const char *option, const char *argument);
    const char *help;
    const char *implied; /* the argument when none is attached with '='; NULL if one is required */
};

extern const struct option options[];

/* Has a question answered for each file. A repeated query is answered once. Returns true. */
bool add_query(struct settings *settings, const struct query *query);

/* Has an action run in place of any check. Complains and returns false if there is one already. */
bool set_action(struct settings *settings, const char *option, const char *argument, action_fn *action);

#endif
