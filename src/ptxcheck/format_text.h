/* Diagnostics for people, in clang's layout. */
#ifndef PTXCHECK_FORMAT_TEXT_H
#define PTXCHECK_FORMAT_TEXT_H

#include "ptxcheck/findings.h"

void print_text_findings(FILE *out, struct findings findings);

#endif
