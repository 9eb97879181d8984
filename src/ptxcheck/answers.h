/* The questions that can be asked of a module or of the instruction set, and what their answers share. */
#ifndef PTXCHECK_ANSWERS_H
#define PTXCHECK_ANSWERS_H

#include "ptxcheck/settings.h"

/* Rows of the option table. */
bool ask_requires(struct settings *settings, const char *option, const char *argument);
bool ask_gpu(struct settings *settings, const char *option, const char *argument);
bool ask_cuda(struct settings *settings, const char *option, const char *argument);
bool ask_info(struct settings *settings, const char *option, const char *argument);
bool ask_forms(struct settings *settings, const char *option, const char *argument);

/* "7.8" */
struct version_text {
    char text[24];
};

struct version_text version_text(unsigned version);

/* A JSON string, or null for NULL or 0. */
void print_json_word(FILE *out, const char *word);
void print_json_version(FILE *out, unsigned version);

/* The file's name as a heading. */
void print_heading(FILE *out, const char *file, const char *what);

/* "line 12, 'ld' with '.relaxed': ld.relaxed.gpu.u32 %r1, [%rd1];", or its JSON object, or null. */
void print_reason(FILE *out, const ptx_module *module, ptx_reason reason);
void print_json_reason(FILE *out, const ptx_module *module, ptx_reason reason);

#endif
