library_sources += src/check/texture.c

# Everything but instructions, behind module.h.
library_sources += \
    src/check/alias.c \
    src/check/argument.c \
    src/check/call.c \
    src/check/debug.c \
    src/check/function.c \
    src/check/header.c \
    src/check/initialiser.c \
    src/check/key_map.c \
    src/check/key_map.h \
    src/check/linkage.c \
    src/check/module.c \
    src/check/module_checks.h \
    src/check/opaque.c \
    src/check/parameter_access.c \
    src/check/pragma.c \
    src/check/section.c \
    src/check/signature.c \
    src/check/target_list.c \
    src/check/tuning.c \
    src/check/variable.c
