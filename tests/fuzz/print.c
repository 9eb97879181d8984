/* Any module prints in each way, and a valid one comes back the same. */
#include "fuzz/targets.h"

#include <string.h>

struct printed {
    char *data;
    size_t length;
};

static struct printed print(const ptx_module *module, ptx_print_kind kind)
{
    struct printed printed = {NULL, 0};
    FILE *out = open_memstream(&printed.data, &printed.length);
    PROMISE(out && ptx_print(ptx_module_root(module), kind, ptx_write_stream, out) == PTX_OK);
    PROMISE(fclose(out) == 0);
    return printed;
}

void fuzz_print(ptx_string input)
{
    ptx_module *module = fuzz_module(input, 0);
    for (int kind = PTX_PRINT_TREE; kind <= PTX_PRINT_TOKENS; kind++) {
        struct printed printed = print(module, (ptx_print_kind)kind);
        for (size_t i = 0; i < printed.length; i++)
            PROMISE((unsigned char)printed.data[i] >= ' ' || printed.data[i] == '\n' || printed.data[i] == '\t');
        free(printed.data);
    }
    struct printed first = print(module, PTX_PRINT_PTX);
    if (ptx_module_error_count(module) == 0) {
        ptx_module *again = fuzz_module((ptx_string){first.data, first.length}, 0);
        struct printed second = print(again, PTX_PRINT_PTX);
        PROMISE(ptx_module_error_count(again) == 0);
        PROMISE(ptx_node_equal(ptx_module_root(module), ptx_module_root(again)));
        PROMISE(first.length == second.length && memcmp(first.data, second.data, first.length) == 0);
        free(second.data);
        ptx_module_free(again);
    }
    free(first.data);
    ptx_module_free(module);
}
