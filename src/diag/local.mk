library_sources += \
    src/diag/diagnostic.c \
    src/diag/lines.c \
    src/diag/lines.h \
    src/diag/report.c \
    src/diag/report.h

library_sources += \
    src/diag/codes.h
