examplesdir = $(docdir)/examples
dist_examples_DATA = \
    doc/examples/saxpy.ptx
