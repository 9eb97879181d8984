/* A module's diagnostics as -w, -W and --max-errors leave them. */
#ifndef PTXCHECK_FINDINGS_H
#define PTXCHECK_FINDINGS_H

#include "ptxcheck/settings.h"

/* Set the first three members, then call next_finding until it returns false. */
struct findings {
    const struct settings *settings;
    const char *file;
    const ptx_module *module; /* NULL when there is nothing to report */

    const ptx_diagnostic *diagnostic;
    ptx_severity severity;

    size_t next;
    size_t errors_shown;
};

bool next_finding(struct findings *findings);

/* All that count as errors, shown or not. */
size_t count_errors(const struct findings *findings);

/* The file that a line marker names, cut short if huge, since it is repeated with every finding. */
ptx_string shortened_marked_file(ptx_location location);

/* "error", "warning" or "note", which are also SARIF's words. */
const char *severity_name(ptx_severity severity);

#endif
