dist_doc_DATA += \
    doc/notation.md
