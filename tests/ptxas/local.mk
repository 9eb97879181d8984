# The comparison with an installed ptxas. doc/testing.md explains it.

test_sources += tests/ptxas/recorded_test.c

EXTRA_PROGRAMS += tests/ptxas/sample
CLEANFILES += tests/ptxas/sample$(EXEEXT)
tests_ptxas_sample_SOURCES = \
    tests/ptxas/modifiers.c \
    tests/ptxas/operands.c \
    tests/ptxas/random.c \
    tests/ptxas/sample.c \
    tests/ptxas/sample.h
tests_ptxas_sample_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/tests
tests_ptxas_sample_LDADD = libinternal.la

EXTRA_DIST += \
    tests/ptxas/cases.py \
    tests/ptxas/compare.py \
    tests/ptxas/departures.py \
    tests/ptxas/frame.ptx \
    tests/ptxas/frame.py \
    tests/ptxas/judges.py \
    tests/ptxas/neighbours.py \
    tests/ptxas/record.py \
    tests/ptxas/recorded/invalid.tsv \
    tests/ptxas/recorded/valid.tsv \
    tests/ptxas/test_departures.py

.PHONY: check-ptxas check-ptxas-statements record-ptxas

# make passes the variables of its command line in the environment, where the shell can quote them safely.
compare_with_ptxas = $(MAKE) $(AM_MAKEFLAGS) -s tests/ptxas/sample$(EXEEXT) && \
    $(PYTHON) -B $(srcdir)/tests/ptxas/compare.py --sample tests/ptxas/sample$(EXEEXT) --ptxcheck ./ptxcheck$(EXEEXT) \
    $${PTXAS:+--ptxas="$$PTXAS"} $${OLDER_PTXAS:+--older-ptxas="$$OLDER_PTXAS"} $${SEED:+--seed="$$SEED"} \
    $${COUNT:+--count="$$COUNT"} $${SHOW:+--show="$$SHOW"} $${JOBS:+--jobs="$$JOBS"}

check-ptxas: check-ptxas-statements

check-ptxas-statements: all
	@$(PYTHON) -B $(srcdir)/tests/ptxas/test_departures.py -q
	@$(compare_with_ptxas) $${FORMS:+--forms="$$FORMS"}

record-ptxas: all
	@$(compare_with_ptxas) --record $(srcdir)/tests/ptxas/recorded
