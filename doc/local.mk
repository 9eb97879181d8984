dist_doc_DATA += \
    doc/notation.md \
    doc/testing.md \
    doc/ptxcheck.md
