/* Defines a Check suite and adds it to tests/run-tests:
 *
 *     TEST_SUITE(scanner)
 *     {
 *         tcase_add_test(tests, scans_a_name);
 *         ADD_TABLE_TEST(tests, scans_a_literal, literals);
 *     }
 */
#ifndef TESTS_SUPPORT_SUITE_H
#define TESTS_SUPPORT_SUITE_H

#include <check.h>

struct test_suite {
    const char *name;
    void (*add_tests)(TCase *tests);
    struct test_suite *next;
};

void register_suite(struct test_suite *suite);

#define TEST_SUITE(name)                                                                                               \
    static void add_##name##_tests(TCase *tests);                                                                      \
    __attribute__((constructor)) static void register_##name##_suite(void)                                             \
    {                                                                                                                  \
        static struct test_suite suite = {#name, add_##name##_tests, NULL};                                            \
        register_suite(&suite);                                                                                        \
    }                                                                                                                  \
    static void add_##name##_tests(TCase *tests)

/* Runs a test once for each row of an array; `_i` is the row. */
#define ADD_TABLE_TEST(tests, test, rows) tcase_add_loop_test(tests, test, 0, (int)(sizeof(rows) / sizeof((rows)[0])))

#endif
