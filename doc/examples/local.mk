# The examples are not built here: tests/library/examples.sh builds them as a user would, against an installed copy.

examplesdir = $(docdir)/examples
dist_examples_DATA = \
    doc/examples/Makefile \
    doc/examples/check-string.c \
    doc/examples/count-loads.c \
    doc/examples/list-kernels.c \
    doc/examples/make-kernel.c \
    doc/examples/rewrite.h \
    doc/examples/saxpy.ptx \
    doc/examples/strip-debug.c
