test_sources += \
    tests/gen/faults_test.c \
    tests/gen/numbers_test.c \
    tests/gen/outputs_test.c \
    tests/gen/overlap_test.c \
    tests/gen/project.c \
    tests/gen/project.h \
    tests/gen/tables_test.c

if HAVE_BISON
test_sources += tests/gen/grammar_test.c
CLEANFILES += tests/gen/grammar.report
EXTRA_tests_run_tests_DEPENDENCIES = tests/gen/grammar.report

tests/gen/grammar.report: grammar/parser.y
	$(AM_V_GEN)$(MKDIR_P) tests/gen && \
	LC_ALL=C $(BISON) --report=state --report-file=$@ --defines=tests/gen/grammar.h -o tests/gen/grammar.c $< && \
	rm tests/gen/grammar.c tests/gen/grammar.h
endif
