/* The files to check, in the order in which they are reported. */
#ifndef PTXCHECK_INPUTS_H
#define PTXCHECK_INPUTS_H

#include <ptx/ptx.h>

enum { ERROR_EMPTY_FOLDER = -1 };

struct input {
    char *path;         /* "-" for standard input */
    int error;          /* why it cannot be checked: an errno value or ERROR_EMPTY_FOLDER; else 0 */
    ptx_module *module; /* between parsing and reporting */
};

struct inputs {
    struct input *items;
    size_t count;
    size_t capacity;
};

/* Adds a file, or the .ptx files below a folder in the order of their names. Returns false if memory runs out. */
bool add_inputs(struct inputs *inputs, const char *path);

void free_inputs(struct inputs *inputs);

/* Sets its module or its error. */
void parse_input(struct input *input, const ptx_options *options);

bool is_standard_input(const char *path);

/* What messages call it. */
const char *input_name(const struct input *input);

/* Its error in words, or NULL. One thread at a time. */
const char *input_failure(const struct input *input);

#endif
