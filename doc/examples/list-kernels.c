/* Lists a module's kernels and their parameters: list-kernels FILE */
#include <inttypes.h>
#include <ptx/ptx.h>

static void print_kernel(ptx_node kernel)
{
    ptx_string name = ptx_node_name(kernel);
    printf("%.*s\n", (int)name.length, name.data);
    for (ptx_node node = ptx_node_first_child(kernel); !ptx_node_is_null(node); node = ptx_node_next_sibling(node)) {
        if (ptx_node_kind_of(node) != PTX_NODE_PARAMETER)
            continue;
        name = ptx_node_name(node);
        printf("    %.*s: %s, %" PRIu64 " bytes\n", (int)name.length, name.data,
               ptx_modifier_name(ptx_variable_type(node)), ptx_variable_size(node));
    }
}

int main(int argc, char **argv)
{
    ptx_module *module = NULL;
    ptx_status status = argc == 2 ? ptx_parse_file(argv[1], NULL, &module) : PTX_BAD_ARGUMENT;
    if (status != PTX_OK) {
        fprintf(stderr, "list-kernels FILE: %s\n", ptx_status_text(status));
        return 2;
    }

    ptx_node root = ptx_module_root(module);
    for (ptx_node node = ptx_node_first_child(root); !ptx_node_is_null(node); node = ptx_node_next_sibling(node))
        if (ptx_node_is(node, PTX_TRAIT_KERNEL))
            print_kernel(node);

    size_t errors = ptx_module_error_count(module);
    if (errors)
        fprintf(stderr, "%s has errors, so the list may be incomplete\n", argv[1]);
    ptx_module_free(module);
    return errors != 0;
}
