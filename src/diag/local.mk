library_sources += \
    src/diag/codes.h
