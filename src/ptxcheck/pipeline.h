/* Prepares items on many threads and finishes them one at a time, in order. */
#ifndef PTXCHECK_PIPELINE_H
#define PTXCHECK_PIPELINE_H

#include <stdbool.h>
#include <stddef.h>

struct stages {
    /* Returns how many bytes the item holds until it is finished. No new item starts while too many are held. */
    size_t (*prepare)(void *context, size_t item);
    /* Returns false to finish no more items. */
    bool (*finish)(void *context, size_t item);
    void *context;
};

/* `threads` is 0 for one a core. Makes do with fewer where the system refuses more. */
void run_pipeline(struct stages stages, size_t item_count, size_t threads);

#endif
