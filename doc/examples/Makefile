# Builds the examples against an installed libptx. Set PKG_CONFIG_PATH if pkg-config does not find it.

PKG_CONFIG = pkg-config
CFLAGS = -O2 -Wall -Wextra
PROGRAMS = check-string count-loads list-kernels make-kernel strip-debug

all: $(PROGRAMS)

count-loads make-kernel strip-debug: rewrite.h

.c:
	$(CC) $(CFLAGS) $$($(PKG_CONFIG) --cflags libptx) -o $@ $< $(LDFLAGS) $$($(PKG_CONFIG) --libs libptx)

clean:
	rm -f $(PROGRAMS)

.PHONY: all clean
