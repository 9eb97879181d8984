/* Diagnostics as one JSON object for each file. */
#ifndef PTXCHECK_FORMAT_JSON_H
#define PTXCHECK_FORMAT_JSON_H

#include "ptxcheck/findings.h"

/* Leaves the object open, so that queries can add members. `failure` says why the file was not read, or is NULL. */
void begin_json_object(FILE *out, struct findings findings, const char *failure);

void end_json_object(FILE *out);

#endif
