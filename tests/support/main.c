/* Runs every suite that TEST_SUITE defined. */
#include "support/suite.h"

#include <stdlib.h>

/* Only there to end a hang, so ample for a sanitizer on a busy machine. */
enum { TIMEOUT_SECONDS = 300 };

static struct test_suite *suites;

void register_suite(struct test_suite *suite)
{
    suite->next = suites;
    suites = suite;
}

int main(void)
{
    SRunner *runner = srunner_create(NULL);
    for (const struct test_suite *entry = suites; entry; entry = entry->next) {
        Suite *suite = suite_create(entry->name);
        TCase *tests = tcase_create(entry->name);
        tcase_set_timeout(tests, TIMEOUT_SECONDS);
        entry->add_tests(tests);
        suite_add_tcase(suite, tests);
        srunner_add_suite(runner, suite);
    }
    check_set_max_msg_size(1 << 16);
    srunner_run_all(runner, CK_ENV);
    int passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
