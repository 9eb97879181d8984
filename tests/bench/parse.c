/* parse FILE [CALLS]: parses a file with its tree kept, then its text CALLS times more. Exits as ptxcheck does. */
#include <ptx/ptx.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    ptx_module *module = NULL;
    if (argc < 2) {
        fputs("usage: parse FILE [CALLS]\n", stderr);
        return 2;
    }
    ptx_status status = ptx_parse_file(argv[1], NULL, &module);
    for (long calls = argc > 2 ? strtol(argv[2], NULL, 10) : 0; status == PTX_OK && calls > 0; calls--) {
        ptx_string text = ptx_module_text(module);
        ptx_module *again = NULL;
        status = ptx_parse(text.data, text.length, NULL, &again);
        ptx_module_free(again);
    }
    int exit_status = status != PTX_OK ? 2 : ptx_module_error_count(module) > 0;
    ptx_module_free(module);
    return exit_status;
}
