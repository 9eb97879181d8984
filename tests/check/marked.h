/* Tables of small modules, each with the one diagnostic that it must get. */
#ifndef TESTS_CHECK_MARKED_H
#define TESTS_CHECK_MARKED_H

#include "support/suite.h"

/* Backquotes in `text` mark the range of the diagnostic. A text without a .version of its own gets a recent header. */
struct marked {
    const char *code; /* NULL if there must be no diagnostic */
    const char *text;
};

#define HEADER(version, target) ".version " #version " .target " #target " "
#define KERNEL(body) ".entry k() { .reg .pred p; .reg .b32 r<4>; .reg .b64 d; " body " }"

/* Tries each row with and without the tree. */
void assert_marked(const struct marked *rows, size_t count);

/* Defines the test `name` from the table `name_rows`. */
#define MARKED_TEST(name)                                                                                              \
    START_TEST(name)                                                                                                   \
    {                                                                                                                  \
        assert_marked(name##_rows, sizeof name##_rows / sizeof name##_rows[0]);                                        \
    }                                                                                                                  \
    END_TEST

#endif
