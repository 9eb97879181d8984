library_sources += src/check/texture.c
