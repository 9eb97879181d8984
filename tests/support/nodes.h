/* Finding and printing nodes in tests. Any failure of these helpers fails the test. */
#ifndef TESTS_SUPPORT_NODES_H
#define TESTS_SUPPORT_NODES_H

#include <check.h>
#include <ptx/ptx.h>

/* A valid module in canonical layout, with every kind of node but errors. */
#define SAMPLE_PATH TEST_SOURCE_DIR "/tests/support/sample.ptx"

/* The caller frees it. */
ptx_module *parse_sample(void);

/* The first node of that kind whose text starts so. */
ptx_node find_node(const ptx_module *module, ptx_node_kind kind, const char *start);

/* What ptx_print writes, with a NUL added, for the caller to free. */
char *print_node(ptx_node node, ptx_print_kind kind);

void assert_prints(ptx_node node, ptx_print_kind kind, const char *expected);
void assert_string(ptx_string string, const char *expected);

#define assert_null_node(node) ck_assert(ptx_node_is_null(node))

#endif
