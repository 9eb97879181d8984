library_sources += \
    src/ast/module.c \
    src/ast/module.h \
    src/ast/node.c \
    src/ast/node.h
