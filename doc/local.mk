dist_doc_DATA += \
    doc/notation.md \
    doc/ptxcheck.md
