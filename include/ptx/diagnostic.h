/* Diagnostics as data. Include <ptx/ptx.h> rather than this file. */
#ifndef PTX_DIAGNOSTIC_H
#define PTX_DIAGNOSTIC_H

#include <ptx/enums.h>
#include <ptx/module.h>

#ifdef __cplusplus
extern "C" {
#endif

/* An error, a warning or one of their notes. It belongs to its module, as do the strings that it gives. */
typedef struct ptx_diagnostic ptx_diagnostic;

/* Only errors make a module invalid. */
typedef enum ptx_severity { PTX_SEVERITY_NOTE = 1, PTX_SEVERITY_WARNING = 2, PTX_SEVERITY_ERROR = 3 } ptx_severity;

/* Where an offset lies. Lines and columns count from 1, columns in bytes. */
typedef struct ptx_location {
    size_t line;
    size_t column;
    ptx_string marked_file; /* the file named by the last line marker before it; empty if there is none */
    size_t marked_line;     /* the line by that marker's count; `line` if there is none */
} ptx_location;

/* How many errors and warnings were kept. Never fails. */
PTX_API size_t ptx_module_diagnostic_count(const ptx_module *module);

/* They come in the order of the text. Borrowed from the module; NULL past the last. */
PTX_API const ptx_diagnostic *ptx_module_diagnostic(const ptx_module *module, size_t index);

/* An offset past the text is taken as its end. The file name is borrowed from the module. Never fails. */
PTX_API ptx_location ptx_module_locate(const ptx_module *module, size_t offset);

/* Its severity. Never fails. */
PTX_API ptx_severity ptx_diagnostic_severity(const ptx_diagnostic *diagnostic);

/* Its stable code; a note has that of its diagnostic. Never fails. */
PTX_API ptx_code ptx_diagnostic_code(const ptx_diagnostic *diagnostic);

/* The text that it is about, which is empty where something is missing. Never fails. */
PTX_API ptx_range ptx_diagnostic_range(const ptx_diagnostic *diagnostic);

/* The message, borrowed from the module. It may quote any bytes of the input, and its wording may change between
 * releases. Never fails. */
PTX_API const char *ptx_diagnostic_text(const ptx_diagnostic *diagnostic);

/* How many notes it has. Never fails. */
PTX_API size_t ptx_diagnostic_note_count(const ptx_diagnostic *diagnostic);

/* One of its notes, borrowed from the module; NULL past the last. */
PTX_API const ptx_diagnostic *ptx_diagnostic_note(const ptx_diagnostic *diagnostic, size_t index);

/* A code's name, such as "undeclared-name", as a static string; NULL for an unknown code. */
PTX_API const char *ptx_code_name(ptx_code code);

/* A code's page in the manual, as a static string; NULL for an unknown code. */
PTX_API const char *ptx_code_explanation(ptx_code code);

/* The severity of every diagnostic with this code; PTX_SEVERITY_NOTE for an unknown code. */
PTX_API ptx_severity ptx_code_severity(ptx_code code);

/* The code of that name; PTX_CODE_NONE if there is none. */
PTX_API ptx_code ptx_code_from_name(const char *name);

#ifdef __cplusplus
}
#endif

#endif
