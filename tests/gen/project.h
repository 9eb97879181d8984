/* A small grammar folder for ptxgen, in the test's scratch folder. */
#ifndef TESTS_GEN_PROJECT_H
#define TESTS_GEN_PROJECT_H

#include "support/command.h"

#define PTXGEN "\"" TEST_BUILD_DIR "/src/gen/ptxgen\""

/* Writes grammar/ with a few types, versions and targets, and with `family` as grammar/isa/family.def. */
void write_project(const char *family);
void write_text(const char *path, const char *text);

/* Runs ptxgen into out/. */
struct outcome generate(void);
/* Generates, which must succeed, and gives one output. It lasts until the next command. */
const char *generated(const char *path);

#endif
