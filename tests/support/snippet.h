/* Parsing small pieces of PTX in tests. Any failure of these helpers fails the test. */
#ifndef TESTS_SUPPORT_SNIPPET_H
#define TESTS_SUPPORT_SNIPPET_H

#include <ptx/ptx.h>

/* A header for snippets that are whole modules. */
#define MODULE_HEADER ".version 9.0\n.target sm_100a\n.address_size 64\n"

/* The caller frees these modules, valid or not. */
ptx_module *parse_text(const char *text);

/* As the body of a kernel that has 16 each of %p (.pred), %rs (.b16), %r (.b32), %rd (.b64), %f (.f32), %fd (.f64). */
ptx_module *parse_body(const char *statements);

/* It has no diagnostic. */
void assert_valid(const ptx_module *module);

/* It has one diagnostic, whose code has this name. */
void assert_only_code(const ptx_module *module, const char *code);

#endif
