#include "plan/link/linker.h"

#include "base/path.h"
#include "base/process.h"
#include "plan/link/archiver.h"

bool ct_arg_names_linker(const ct_arg *arg) {
    return ct_equal(arg->option->name, "-fuse-ld=") || ct_equal(arg->option->name, "--ld-path=");
}

/* Many projects pass -B/usr/bin, or the directory of a whole binutils, only so that gcc finds a linker at all. */
static bool holds_only_a_linker(ct_context *cx, const char *dir) {
    return ct_path_is_program(ct_path_join(cx, dir, "ld")) && !ct_path_exists(ct_path_join(cx, dir, "as"));
}

static const ct_arg *find_choice(ct_context *cx, const ct_call *call) {
    const ct_arg *named = NULL, *by_dir = NULL;
    CT_EACH_ARG(arg, call->args) {
        if (ct_arg_names_linker(arg)) {
            named = arg;
        } else if (!by_dir && ct_arg_is(arg, CT_TOOL_DIR) && holds_only_a_linker(cx, arg->value)) {
            by_dir = arg;
        }
    }
    return named ? named : by_dir;
}

static bool takes_start_lib(const ct_arg *choice) {
    const char *name = ct_path_name(choice->value);
    return ct_arg_names_linker(choice) && (strstr(name, "lld") || strstr(name, "gold") || strstr(name, "mold"));
}

static const char *make_thin_archive(ct_context *cx, ct_plan *plan, ct_list objects, size_t number) {
    const char *path = ct_plan_scratch(cx, plan, ct_format(cx, "lib%zu.a", number));
    ct_list args = {0};
    CT_ADD(cx, &args, "qcsT", path);
    CT_EACH(object, objects) {
        ct_list_add(cx, &args, ct_path_join(cx, ct_path_current(cx), object));
    }
    ct_process ar = {.command = ct_archiver_command(cx, plan, args), .env = plan->env, .capture = CT_CAPTURE_ALL};
    if (!ct_process_run(cx, &ar)) {
        ct_fail(cx, CT_FAILED,
                "cannot make an archive for the project's linker with %s\n  %s\n"
                "  build with --features=-supports_start_end_lib",
                ar.command.items[0], ct_process_failure(cx, &ar));
    }
    return path;
}

static ct_args with_archives(ct_context *cx, ct_plan *plan, ct_args given) {
    ct_args args = {0};
    ct_list objects = {0};
    bool is_inside = false;
    CT_EACH_ARG(arg, given) {
        if (ct_equal(arg->text, "-Wl,--start-lib")) {
            is_inside = true;
        } else if (ct_equal(arg->text, "-Wl,--end-lib")) {
            if (objects.count) {
                ct_args_parse(cx, &args, CT_LIST(make_thin_archive(cx, plan, objects, args.count)), NULL);
            }
            objects = (ct_list){0};
            is_inside = false;
        } else if (is_inside && ct_arg_is(arg, CT_INPUT)) {
            ct_list_add(cx, &objects, arg->value);
        } else {
            ct_args_add(cx, &args, *arg);
        }
    }
    return args;
}

ct_call ct_linker_adapt(ct_context *cx, ct_plan *plan, ct_call call) {
    call.own_linker = call.links ? find_choice(cx, &call) : NULL;
    if (call.own_linker && !takes_start_lib(call.own_linker) && call.compilers->tools[CT_AR].count &&
        ct_args_have(call.args, "-Wl,--start-lib")) {
        ct_plan_note(cx, plan, "makes archives of --start-lib's objects: %s may not take it", call.own_linker->text);
        call.args = with_archives(cx, plan, call.args);
    }
    return call;
}
