library_sources += \
    src/query/kernel.c \
    src/query/loading.c \
    src/query/references.c \
    src/query/references.h \
    src/query/requirements.c \
    src/query/requirements.h \
    src/query/summary.c
