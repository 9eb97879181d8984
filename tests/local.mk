# Every Check suite goes into one program. CK_RUN_SUITE=NAME tests/run-tests runs one of them.

test_sources += \
    tests/support/main.c \
    tests/support/suite.h

test_sources += \
    tests/support/command.c \
    tests/support/command.h \
    tests/support/command_test.c

test_sources += \
    tests/gen/faults_test.c \
    tests/gen/numbers_test.c \
    tests/gen/outputs_test.c \
    tests/gen/overlap_test.c \
    tests/gen/project.c \
    tests/gen/project.h

test_cppflags = -I$(srcdir)/tests $(CHECK_CFLAGS) \
    -DTEST_SOURCE_DIR='"$(abs_srcdir)"' -DTEST_BUILD_DIR='"$(abs_builddir)"'

if HAVE_CHECK
check_PROGRAMS += tests/run-tests
TESTS += tests/run-tests
else
check-local:
	@echo "The tests need Check 0.13 or later and pkg-config: install them and run configure again." >&2; exit 1
endif

tests_run_tests_SOURCES = $(test_sources)
tests_run_tests_CPPFLAGS = $(AM_CPPFLAGS) $(test_cppflags)
tests_run_tests_CFLAGS = $(AM_CFLAGS) $(THREAD_FLAGS)
tests_run_tests_LDADD = libinternal.la $(CHECK_LIBS)
