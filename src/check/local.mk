library_sources += \
    src/check/address.c \
    src/check/binding.c \
    src/check/checker.h \
    src/check/gate.c \
    src/check/gate.h \
    src/check/head_message.c \
    src/check/hooks.h \
    src/check/instruction.c \
    src/check/instruction.h \
    src/check/message.h \
    src/check/module.h \
    src/check/names.c \
    src/check/names.h \
    src/check/opcode_message.c \
    src/check/operand.c \
    src/check/operand.h \
    src/check/operand_message.c \
    src/check/plain.h \
    src/check/plan.c \
    src/check/plan.h \
    src/check/rule_message.c \
    src/check/scope.c \
    src/check/scope.h \
    src/check/subject.c \
    src/check/vector.c

library_sources += src/check/memory.c src/check/async_copy.c src/check/texture.c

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

library_sources += src/check/matrix_address.c src/check/mma.c src/check/tcgen05.c
library_sources += src/check/video.c
