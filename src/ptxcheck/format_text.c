#include "ptxcheck/format_text.h"

#include "ptxcheck/escape.h"
#include "ptxcheck/excerpt.h"

#define BOLD "\033[1m"
#define PLAIN "\033[0m"

static const char *const severity_colors[] = {
    [PTX_SEVERITY_NOTE] = "\033[1;36m",
    [PTX_SEVERITY_WARNING] = "\033[1;35m",
    [PTX_SEVERITY_ERROR] = "\033[1;31m",
};

static const char *style(const struct findings *findings, const char *sequence)
{
    return findings->settings->color ? sequence : "";
}

static void print_heading(FILE *out, const struct findings *findings, ptx_location location, ptx_severity severity)
{
    fputs(style(findings, BOLD), out);
    print_visibly(out, string_of(findings->file));
    fprintf(out, ":%zu:%zu: %s%s:%s ", location.line, location.column, style(findings, severity_colors[severity]),
            severity_name(severity), style(findings, PLAIN));
}

static void print_place(FILE *out, const struct findings *findings, ptx_range range, ptx_location location)
{
    print_excerpt(out, ptx_module_text(findings->module), range, location, findings->settings->color);
}

static void print_note(FILE *out, const struct findings *findings, const ptx_diagnostic *note)
{
    ptx_range range = ptx_diagnostic_range(note);
    ptx_location location = ptx_module_locate(findings->module, range.begin);
    print_heading(out, findings, location, PTX_SEVERITY_NOTE);
    print_visibly(out, string_of(ptx_diagnostic_text(note)));
    fputc('\n', out);
    ptx_range shown = ptx_diagnostic_range(findings->diagnostic);
    if (range.begin != shown.begin || range.end != shown.end)
        print_place(out, findings, range, location);
}

static void print_line_marker(FILE *out, const struct findings *findings, ptx_location location)
{
    print_heading(out, findings, location, PTX_SEVERITY_NOTE);
    fprintf(out, "by the last line marker, this is line %zu of '", location.marked_line);
    print_visibly(out, shortened_marked_file(location));
    fputs("'\n", out);
}

static void print_finding(FILE *out, const struct findings *findings)
{
    const ptx_diagnostic *diagnostic = findings->diagnostic;
    ptx_range range = ptx_diagnostic_range(diagnostic);
    ptx_location location = ptx_module_locate(findings->module, range.begin);
    print_heading(out, findings, location, findings->severity);
    fputs(style(findings, BOLD), out);
    print_visibly(out, string_of(ptx_diagnostic_text(diagnostic)));
    fprintf(out, " [%s]%s\n", ptx_code_name(ptx_diagnostic_code(diagnostic)), style(findings, PLAIN));
    print_place(out, findings, range, location);
    for (size_t i = 0; i < ptx_diagnostic_note_count(diagnostic); i++)
        print_note(out, findings, ptx_diagnostic_note(diagnostic, i));
    if (location.marked_file.length)
        print_line_marker(out, findings, location);
}

void print_text_findings(FILE *out, struct findings findings)
{
    while (next_finding(&findings))
        print_finding(out, &findings);
    size_t hidden = count_errors(&findings) - findings.errors_shown;
    if (hidden) {
        print_visibly(out, string_of(findings.file));
        fprintf(out, ": note: %zu more error%s; --max-errors=0 shows all\n", hidden, hidden == 1 ? "" : "s");
    }
}
