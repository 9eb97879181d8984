test_sources += \
    tests/query/contents_test.c \
    tests/query/requirements_test.c \
    tests/ptxcheck/queries_test.c

EXTRA_DIST += tests/ptxas/queries.py

.PHONY: check-ptxas-queries
check-ptxas: check-ptxas-queries

check-ptxas-queries: all
	@$(PYTHON) -B $(srcdir)/tests/ptxas/queries.py --ptxcheck ./ptxcheck$(EXEEXT) $${PTXAS:+--ptxas="$$PTXAS"} \
	    $${CUOBJDUMP:+--cuobjdump="$$CUOBJDUMP"} $${SEED:+--seed="$$SEED"} $(FILES)
