# Every Check suite goes into one program. CK_RUN_SUITE=NAME tests/run-tests runs one of them.

test_sources += \
    tests/support/main.c \
    tests/support/suite.h

test_sources += \
    tests/support/command.c \
    tests/support/command.h \
    tests/support/command_test.c \
    tests/support/snippet.c \
    tests/support/snippet.h

test_sources += \
    tests/messages_test.c \
    tests/parse/input_test.c \
    tests/ptxcheck/completion_test.c \
    tests/ptxcheck/format_test.c \
    tests/ptxcheck/inputs_test.c \
    tests/ptxcheck/manual_test.c \
    tests/ptxcheck/options_test.c \
    tests/ptxcheck/output_test.c \
    tests/ptxcheck/samples.c \
    tests/ptxcheck/samples.h \
    tests/ptxcheck/terminal_test.c \
    tests/ptxcheck/threads_test.c

test_sources += tests/check/arithmetic_test.c

EXTRA_DIST += tests/messages tests/ptxcheck/manual.sh

include tests/gen/local.mk
include tests/ptxas/local.mk

test_sources += \
    tests/check/call_test.c \
    tests/check/debug_test.c \
    tests/check/function_test.c \
    tests/check/header_test.c \
    tests/check/initialiser_test.c \
    tests/check/linkage_test.c \
    tests/check/marked.c \
    tests/check/marked.h \
    tests/check/variable_test.c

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

# Writes what ptxcheck prints now into the message tests and the manual's examples. Read the diff afterwards.
.PHONY: update-messages
update-messages: all
	@$(MAKE) $(AM_MAKEFLAGS) -s tests/run-tests$(EXEEXT)
	UPDATE_MESSAGES=yes CK_RUN_SUITE=manual tests/run-tests
	UPDATE_MESSAGES=yes CK_RUN_SUITE=messages tests/run-tests

include tests/bench/local.mk

test_sources += \
    tests/ast/equal_test.c \
    tests/ast/tree_test.c \
    tests/edit/edit_test.c \
    tests/edit/editor_test.c \
    tests/edit/modifiers_test.c \
    tests/isa/listing_test.c \
    tests/library/memory_test.c \
    tests/library/threads_test.c \
    tests/parse/tokens_test.c \
    tests/print/json_test.c \
    tests/print/outline_test.c \
    tests/print/ptx_test.c \
    tests/print/round_trip_test.c \
    tests/support/nodes.c \
    tests/support/nodes.h \
    tests/support/pick.h

TESTS += tests/library/examples.sh
EXTRA_DIST += tests/library/check_corpus.py tests/library/examples.sh tests/support/sample.ptx
TESTS_ENVIRONMENT = MAKE='$(MAKE)' CC='$(CC)' CFLAGS='$(CFLAGS)' LDFLAGS='$(LDFLAGS)' \
    LIBDIR='$(libdir)' PKGCONFIGDIR='$(pkgconfigdir)' EXAMPLESDIR='$(examplesdir)'

test_sources += \
    tests/base/heap_test.c \
    tests/base/text_test.c \
    tests/check/instruction_test.c \
    tests/check/plain_test.c \
    tests/check/scope_test.c \
    tests/parse/constant_test.c \
    tests/parse/grammar_test.c \
    tests/parse/limits_test.c \
    tests/parse/recovery_test.c \
    tests/parse/scanner_test.c \
    tests/parse/selector_test.c \
    tests/support/verdicts.h

include tests/query/local.mk
include tests/fuzz/local.mk
