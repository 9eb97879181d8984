#include "ptxcheck/inputs.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool append(struct inputs *inputs, const char *path, int error)
{
    if (inputs->count == inputs->capacity) {
        size_t capacity = inputs->capacity ? 2 * inputs->capacity : 16;
        struct input *items = realloc(inputs->items, capacity * sizeof *items);
        if (!items)
            return false;
        inputs->items = items;
        inputs->capacity = capacity;
    }
    char *copy = strdup(path);
    if (!copy)
        return false;
    inputs->items[inputs->count++] = (struct input){.path = copy, .error = error};
    return true;
}

static bool add_folder(struct inputs *inputs, const char *folder);

/* Links to folders are not followed, since they can form a loop. Pipes and devices are skipped, since they can block.
 */
static bool add_found(struct inputs *inputs, const char *path)
{
    struct stat status;
    if (lstat(path, &status) != 0)
        return errno == ENOENT || append(inputs, path, errno);
    if (S_ISDIR(status.st_mode))
        return add_folder(inputs, path);
    const char *extension = strrchr(path, '.');
    if (!extension || strcmp(extension, ".ptx") != 0)
        return true;
    if (S_ISLNK(status.st_mode) && stat(path, &status) != 0)
        return append(inputs, path, errno);
    return !S_ISREG(status.st_mode) || append(inputs, path, 0);
}

static bool add_entry(struct inputs *inputs, const char *folder, const char *name)
{
    size_t size = strlen(folder) + strlen(name) + sizeof "/";
    char *path = malloc(size);
    if (!path)
        return false;
    snprintf(path, size, "%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/", name);
    bool added = add_found(inputs, path);
    free(path);
    return added;
}

static int is_child(const struct dirent *entry)
{
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

/* The system's limit on a path's length bounds the recursion. */
static bool add_folder(struct inputs *inputs, const char *folder)
{
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_child, alphasort);
    if (count < 0)
        return append(inputs, folder, errno);
    bool added = true;
    for (int i = 0; i < count; i++) {
        added = added && add_entry(inputs, folder, entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    return added;
}

bool add_inputs(struct inputs *inputs, const char *path)
{
    struct stat status;
    if (is_standard_input(path) || stat(path, &status) != 0 || !S_ISDIR(status.st_mode))
        return append(inputs, path, 0);
    size_t before = inputs->count;
    if (!add_folder(inputs, path))
        return false;
    return inputs->count > before || append(inputs, path, ERROR_EMPTY_FOLDER);
}

void free_inputs(struct inputs *inputs)
{
    for (size_t i = 0; i < inputs->count; i++) {
        free(inputs->items[i].path);
        ptx_module_free(inputs->items[i].module);
    }
    free(inputs->items);
}

void parse_input(struct input *input, const ptx_options *options)
{
    if (input->error)
        return;
    ptx_status status = is_standard_input(input->path) ? ptx_parse_stream(stdin, options, &input->module)
                                                       : ptx_parse_file(input->path, options, &input->module);
    if (status == PTX_IO_ERROR)
        input->error = errno ? errno : EIO;
    else if (status != PTX_OK)
        input->error = status == PTX_NO_MEMORY ? ENOMEM : EINVAL;
}

bool is_standard_input(const char *path)
{
    return strcmp(path, "-") == 0;
}

const char *input_name(const struct input *input)
{
    return is_standard_input(input->path) ? "<stdin>" : input->path;
}

const char *input_failure(const struct input *input)
{
    if (input->error == ERROR_EMPTY_FOLDER)
        return "No .ptx file in this folder or below it";
    return input->error ? strerror(input->error) : NULL;
}
