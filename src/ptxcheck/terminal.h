/* What standard error can show. */
#ifndef PTXCHECK_TERMINAL_H
#define PTXCHECK_TERMINAL_H

#include <stdbool.h>

enum color_choice { COLOR_AUTO, COLOR_ALWAYS, COLOR_NEVER };

/* Whether escape sequences mean something there. */
bool stderr_is_terminal(void);

bool wants_color(enum color_choice choice);

#endif
