#include "plan/headers/preprocess_again.h"

#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"
#include "cc/depfile.h"
#include "cc/include_search.h"
#include "plan/command.h"

static ct_list outputs_of(ct_context *cx, const ct_call *call) {
    ct_list outputs = {0};
    if (call->output || call->links) {
        ct_list_add(cx, &outputs, call->output ? call->output : "a.out");
        return outputs;
    }
    bool stops_at_assembly = ct_args_have(call->args, "-S");
    if (ct_args_have(call->args, "-E") || ct_args_have(call->args, "-fsyntax-only") ||
        !(stops_at_assembly || ct_args_have(call->args, "-c"))) {
        return outputs;
    }
    CT_EACH_ITEM(ct_source, source, call->sources) {
        ct_list_add(cx, &outputs, ct_path_with_suffix(cx, ct_path_name(source->path), stops_at_assembly ? ".s" : ".o"));
    }
    return outputs;
}

void ct_compile_remove_outputs(ct_context *cx, const ct_compile *compile) {
    ct_list outputs = outputs_of(cx, compile->call);
    CT_EACH(output, outputs) {
        struct stat info;
        if (lstat(output, &info) == 0 && S_ISREG(info.st_mode)) {
            unlink(output);
        }
    }
}

static ct_process lister_for(ct_context *cx, const ct_compile *compile, ct_source source, ct_list more) {
    ct_process lister = {.command = ct_command_for_listing(cx, compile->call, compile->added, compile->bin, source),
                         .env = compile->env,
                         .capture = CT_CAPTURE_APART,
                         .input = compile->input};
    ct_list_extend(cx, &lister.command, more);
    return lister;
}

static _Noreturn void refuse_unlisted(ct_context *cx, const ct_compile *compile, ct_source source, const char *cause,
                                      const char *cure) {
    ct_compile_remove_outputs(cx, compile);
    ct_fail(cx, CT_FAILED, "cannot tell which headers %s read\n  %s\n  %s", source.path, cause, cure);
}

static bool can_be_read_again(const ct_compile *compile, ct_source source) {
    return ct_can_be_read_again(source.path) || (compile->input && ct_source_is_standard_input(source));
}

struct listing {
    ct_process *lister;
    bool succeeded;
};

static void run_lister(ct_context *cx, void *data) {
    struct listing *listing = data;
    listing->succeeded = ct_process_run(cx, listing->lister);
}

/* If a signal cuts this short, no output may stay: it was never audited. */
static bool list(ct_context *cx, const ct_compile *compile, ct_process *lister) {
    struct listing listing = {.lister = lister};
    if (ct_try(cx, run_lister, &listing) != CT_OK) {
        ct_compile_remove_outputs(cx, compile);
        ct_fail(cx, cx->status, "%s", cx->error);
    }
    return listing.succeeded;
}

static void add_headers(ct_context *cx, const ct_compile *compile, ct_list more, ct_list *headers) {
    CT_EACH_ITEM(ct_source, source, compile->call->sources) {
        if (!can_be_read_again(compile, *source)) {
            if (!compile->succeeded) {
                continue;
            }
            refuse_unlisted(cx, compile, *source,
                            "it can be read only once, and the call's depfile does not list them all",
                            "compile a file, or ask for -MD -MF FILE");
        }
        ct_process lister = lister_for(cx, compile, *source, more);
        bool listed = list(cx, compile, &lister) && strchr(lister.output, ':');
        /* For a file that it takes for the linker's, a compiler prints nothing. */
        bool is_no_source = ct_equal(source->language, CT_BY_SUFFIX) && !lister.start_error && !lister.wait_status;
        if (compile->succeeded && !listed && !is_no_source) {
            const char *cause = ct_format(cx, "the compiler %s left no full depfile, nor printed one for -M:\n  %s",
                                          lister.command.items[0], ct_process_failure(cx, &lister));
            refuse_unlisted(cx, compile, *source, cause, "make it pass -M, -MD and -MF on to the real compiler");
        }
        ct_list_extend(cx, headers, ct_depfile_parse(cx, lister.output));
    }
}

ct_list ct_listing_headers(ct_context *cx, const ct_compile *compile) {
    ct_list headers = {0};
    if (compile->call->on_gpu) {
        /* Unless asked, hipcc and clang 20 list nothing for the device's passes. */
        add_headers(cx, compile, CT_LIST("--cuda-host-only"), &headers);
        add_headers(cx, compile, CT_LIST("--cuda-device-only"), &headers);
    } else {
        add_headers(cx, compile, (ct_list){0}, &headers);
    }
    return headers;
}

ct_list ct_listing_dirs(ct_context *cx, const ct_compile *compile) {
    ct_list searched = {0}, absent = {0};
    CT_EACH_ITEM(ct_source, source, compile->call->sources) {
        ct_source again = {can_be_read_again(compile, *source) ? source->path : "/dev/null", source->language};
        ct_process lister = lister_for(cx, compile, again, CT_LIST("-c"));
        ct_list_extend(cx, &lister.command, ct_search_flags(ct_driver_has(compile->call->driver, CT_TRAIT_NO_WP_V)));
        lister.env = ct_probe_env(cx, lister.env);
        list(cx, compile, &lister);
        if (ct_search_parse(cx, lister.errors, &searched, &absent)) {
            continue;
        }
        ct_compile_remove_outputs(cx, compile);
        ct_fail(cx, CT_FAILED,
                "cannot tell where the headers of %s came from\n  the compiler %s does not list its include folders\n"
                "  make it pass -M and -Wp,-v on to the real compiler",
                source->path, lister.command.items[0]);
    }
    return searched;
}
