library_sources += \
    src/isa/lookup.h \
    src/isa/run.h \
    src/isa/tables.h
