#include "ptxcheck/findings.h"

enum { MAX_MARKED_FILE = 1024 };

static bool is_silenced(const struct settings *settings, const ptx_diagnostic *diagnostic)
{
    return ptx_diagnostic_severity(diagnostic) == PTX_SEVERITY_WARNING &&
           (settings->no_warnings || settings->silenced[ptx_diagnostic_code(diagnostic)]);
}

bool next_finding(struct findings *findings)
{
    const struct settings *settings = findings->settings;
    if (!findings->module)
        return false;
    while ((findings->diagnostic = ptx_module_diagnostic(findings->module, findings->next++))) {
        if (is_silenced(settings, findings->diagnostic))
            continue;
        findings->severity =
            settings->warnings_are_errors ? PTX_SEVERITY_ERROR : ptx_diagnostic_severity(findings->diagnostic);
        if (findings->severity != PTX_SEVERITY_ERROR)
            return true;
        if (settings->parse.max_errors == 0 || findings->errors_shown < settings->parse.max_errors) {
            findings->errors_shown++;
            return true;
        }
    }
    return false;
}

size_t count_errors(const struct findings *findings)
{
    if (!findings->module)
        return 0;
    size_t count = ptx_module_error_count(findings->module);
    if (!findings->settings->warnings_are_errors)
        return count;
    for (size_t i = 0; i < ptx_module_diagnostic_count(findings->module); i++) {
        const ptx_diagnostic *diagnostic = ptx_module_diagnostic(findings->module, i);
        if (ptx_diagnostic_severity(diagnostic) == PTX_SEVERITY_WARNING && !is_silenced(findings->settings, diagnostic))
            count++;
    }
    return count;
}

ptx_string shortened_marked_file(ptx_location location)
{
    ptx_string file = location.marked_file;
    return (ptx_string){file.data, file.length < MAX_MARKED_FILE ? file.length : MAX_MARKED_FILE};
}

const char *severity_name(ptx_severity severity)
{
    return severity == PTX_SEVERITY_ERROR ? "error" : severity == PTX_SEVERITY_WARNING ? "warning" : "note";
}
