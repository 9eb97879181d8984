public_headers += \
    include/ptx/base.h \
    include/ptx/diagnostic.h \
    include/ptx/module.h \
    include/ptx/ptx.h
