/* The library on other threads, each with a small stack. */
#include "support/nodes.h"
#include "support/snippet.h"
#include "support/suite.h"
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { STACK_SIZE = 256 * 1024, THREADS = 4 };

struct job {
    const ptx_module *shared;
    uint64_t digest;
    size_t size;
    int rounds;
    bool failed;
};

static bool add_output(void *context, const char *data, size_t length)
{
    struct job *job = context;
    for (size_t i = 0; i < length; i++)
        job->digest = 31 * job->digest + (unsigned char)data[i];
    job->size += length;
    return true;
}

/* Prints the shared module, and edits it into one of the thread's own. */
static void *use_module(void *context)
{
    struct job *job = context;
    ptx_node root = ptx_module_root(job->shared);
    for (int round = 0; round < job->rounds; round++) {
        for (int kind = PTX_PRINT_PTX; kind <= PTX_PRINT_TOKENS; kind++)
            job->failed |= ptx_print(root, (ptx_print_kind)kind, add_output, job) != PTX_OK;
        ptx_editor *editor;
        ptx_module *own = NULL;
        ptx_editor_new(job->shared, &editor);
        ptx_edit_insert(editor, PTX_PLACE_LAST_IN, root, "// the end");
        job->failed |= ptx_edit_apply(editor, &own) != PTX_OK || !ptx_node_equal(root, ptx_module_root(own));
        ptx_editor_free(editor);
        ptx_module_free(own);
    }
    return NULL;
}

static pthread_t start(struct job *job)
{
    pthread_attr_t attributes;
    pthread_t thread;
    ck_assert_int_eq(pthread_attr_init(&attributes), 0);
    ck_assert_int_eq(pthread_attr_setstacksize(&attributes, STACK_SIZE), 0);
    ck_assert_int_eq(pthread_create(&thread, &attributes, use_module, job), 0);
    pthread_attr_destroy(&attributes);
    return thread;
}

START_TEST(threads_share_a_module)
{
    ptx_module *sample = parse_sample();
    struct job alone = {.shared = sample, .rounds = 30};
    struct job jobs[THREADS];
    pthread_t threads[THREADS];
    for (size_t i = 0; i < THREADS; i++) {
        jobs[i] = alone;
        threads[i] = start(&jobs[i]);
    }
    use_module(&alone);
    for (size_t i = 0; i < THREADS; i++) {
        ck_assert_int_eq(pthread_join(threads[i], NULL), 0);
        ck_assert(!jobs[i].failed && jobs[i].digest == alone.digest);
    }
    ptx_module_free(sample);
}
END_TEST

/* The text is its pieces in turn, every other one `depth` times. */
static const struct {
    int depth;
    const char *pieces[7];
} nests[] = {
    {2000, {".entry k() ", "{", "ret;", "}", "", "", ""}},
    {10000, {".global .u8 a", "[1]", " = ", "{", "1", "}", ";"}},
    {10000, {".global .u8 a = ", "(", "1", ")", ";", "", ""}},
};

START_TEST(deep_nesting_needs_no_deep_stack)
{
    char *text = NULL;
    size_t length;
    FILE *stream = open_memstream(&text, &length);
    fputs(MODULE_HEADER, stream);
    for (int piece = 0; piece < 7; piece++)
        for (int i = piece % 2 ? nests[_i].depth : 1; i > 0; i--)
            fputs(nests[_i].pieces[piece], stream);
    fclose(stream);
    ptx_module *module = parse_text(text);
    assert_valid(module);

    struct job job = {.shared = module, .rounds = 1};
    ck_assert_int_eq(pthread_join(start(&job), NULL), 0);
    ck_assert(!job.failed);
    ck_assert_uint_lt(job.size, 300 * length);
    free(text);
    ptx_module_free(module);
}
END_TEST

TEST_SUITE(threads)
{
    tcase_add_test(tests, threads_share_a_module);
    ADD_TABLE_TEST(tests, deep_nesting_needs_no_deep_stack, nests);
}
