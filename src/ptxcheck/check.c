#include "ptxcheck/check.h"

#include "ptxcheck/escape.h"
#include "ptxcheck/format_json.h"
#include "ptxcheck/format_sarif.h"
#include "ptxcheck/format_text.h"
#include "ptxcheck/inputs.h"
#include "ptxcheck/pipeline.h"
#include "ptxcheck/progress.h"

#include <errno.h>

struct run {
    const struct settings *settings;
    struct inputs inputs;

    /* Only the thread that reports may use the rest. */
    struct output *output;
    struct sarif_log sarif;
    struct progress progress;
    enum status status;
    bool complete;
};

static enum status worse(enum status a, enum status b)
{
    return a > b ? a : b;
}

static void drop_module(struct input *input)
{
    ptx_module_free(input->module);
    input->module = NULL;
}

static size_t parse_file(void *context, size_t index)
{
    const struct run *run = context;
    struct input *input = &run->inputs.items[index];
    parse_input(input, &run->settings->parse);
    bool only_checking = run->settings->parse.flags & PTX_PARSE_NO_TREE;
    if (input->module && only_checking && ptx_module_diagnostic_count(input->module) == 0)
        drop_module(input);
    return input->module ? ptx_module_text(input->module).length : 0;
}

static enum status answer_queries(struct run *run, const struct input *input)
{
    const struct settings *settings = run->settings;
    enum status status = STATUS_VALID;
    for (size_t i = 0; input->module && i < settings->query_count; i++) {
        const struct query *query = settings->queries[i];
        answer_fn *print = settings->format == FORMAT_JSON ? query->print_json : query->print_text;
        status = worse(status, print(run->output->stream, settings, input_name(input), input->module));
    }
    return status;
}

static void dump(struct run *run, struct input *input)
{
    ptx_print_kind kind = run->settings->dump_kind;
    /* The tree lacks what could not be parsed, so PTX printed from it must not take the place of the input. */
    if (kind == PTX_PRINT_PTX && ptx_module_error_count(input->module))
        run->complete = false;
    else if (ptx_print(ptx_module_root(input->module), kind, write_output, run->output) == PTX_NO_MEMORY)
        input->error = ENOMEM;
}

static enum status report_as_text(struct run *run, struct input *input, struct findings findings)
{
    print_text_findings(stderr, findings);
    fflush(stderr);
    if (input->module && run->settings->dump)
        dump(run, input);
    enum status status = answer_queries(run, input);
    if (input->error || status == STATUS_TROUBLE)
        run->complete = false;
    return status;
}

static enum status report_as_json(struct run *run, const struct input *input, struct findings findings)
{
    begin_json_object(run->output->stream, findings, input_failure(input));
    enum status status = answer_queries(run, input);
    end_json_object(run->output->stream);
    return status;
}

static enum status report(struct run *run, struct input *input)
{
    struct findings findings = {.settings = run->settings, .file = input_name(input), .module = input->module};
    enum status status = count_errors(&findings) ? STATUS_INVALID : STATUS_VALID;
    switch (run->settings->format) {
    case FORMAT_TEXT:
        status = worse(status, report_as_text(run, input, findings));
        break;
    case FORMAT_JSON:
        status = worse(status, report_as_json(run, input, findings));
        break;
    case FORMAT_SARIF:
        if (!add_sarif_results(&run->sarif, findings))
            input->error = ENOMEM;
        break;
    }
    if (!input->error)
        return status;
    complain("%s: %s", input_name(input), input_failure(input));
    return STATUS_TROUBLE;
}

static bool report_file(void *context, size_t index)
{
    struct run *run = context;
    struct input *input = &run->inputs.items[index];
    if (input->module || input->error || run->settings->format == FORMAT_JSON)
        hide_progress(&run->progress);
    enum status status = report(run, input);
    bool written = flush_output(run->output);
    fflush(stderr);
    drop_module(input);
    run->status = worse(run->status, status);
    advance_progress(&run->progress, status);
    return written;
}

static void check_inputs(struct run *run)
{
    bool sarif = run->settings->format == FORMAT_SARIF;
    if (sarif)
        run->sarif = begin_sarif_log(run->output->stream);
    run->progress = begin_progress(run->inputs.count);
    run_pipeline((struct stages){parse_file, report_file, run}, run->inputs.count, run->settings->threads);
    end_progress(&run->progress);
    if (sarif)
        end_sarif_log(&run->sarif, &run->inputs);
}

enum status check_files(const struct settings *settings, struct output *output, bool *complete)
{
    struct run run = {.settings = settings, .output = output, .complete = true};
    bool listed = true;
    for (size_t i = 0; listed && i < settings->path_count; i++)
        listed = add_inputs(&run.inputs, settings->paths[i]);
    if (listed)
        check_inputs(&run);
    else
        complain("out of memory");
    free_inputs(&run.inputs);
    *complete = listed && run.complete;
    return listed ? run.status : STATUS_TROUBLE;
}
