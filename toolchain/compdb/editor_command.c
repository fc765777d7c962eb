#include "compdb/editor_command.h"

#include "base/env.h"
#include "base/path.h"
#include "model/login.h"
#include "plan/driver_choice.h"
#include "plan/gpu/gpu.h"
#include "plan/headers/hide.h"
#include "plan/headers/order.h"
#include "plan/headers/overlay.h"
#include "plan/site_flags.h"
#include "probe/drivers.h"

/* Some editors run the compiler with these flags, to learn its macros. This makes gcc drop those that are for clang,
 * which in turn ignores -specs. */
static const char GCC_SPECS[] =
    "*self_spec:\n+ %<ivfsoverlay* %<nostdlibinc %<Qunused-arguments %<-target=* %<ftarget=*\n";

static ct_arg with_lasting_path(ct_context *cx, const ct_editor *editor, const ct_arg *arg) {
    bool is_text = ct_has_prefix(arg->text, "-D") || ct_has_prefix(arg->text, "-U") || ct_arg_is(arg, CT_PREFIX_MAP) ||
                   ct_has_prefix(arg->text, "-frandom-seed=");
    /* The value of an option that we do not know, such as -fsanitize-ignorelist=, may be a path too. */
    const char *value = arg->value ? arg->value : ct_pair_value(arg->text);
    const char *lasting = is_text ? value : ct_lasting_path(cx, &editor->dirs, value);
    if (lasting == value) {
        return *arg;
    }
    if (arg->value) {
        return ct_arg_with_value(cx, arg, lasting);
    }
    ct_arg changed = *arg;
    changed.text = CT_CONCAT(cx, ct_pair_name(cx, arg->text), "=", lasting);
    return changed;
}

/* Bazel's module maps name files from the execution root, and exist only after a build. They change no code. */
static bool checks_layering(const ct_arg *arg) {
    return ct_equal(arg->text, "-fmodules-strict-decluse") ||
           (arg->passed_via == CT_VIA_CLANG &&
            (ct_has_prefix(arg->text, "-fmodule-name=") || ct_has_prefix(arg->text, "-fmodule-map-file=")));
}

/* Include directories stay as they are until they are in order: a relative one is the workspace's at a glance. */
static ct_args args_for_editor(ct_context *cx, const ct_editor *editor, ct_args given) {
    ct_args args = {0};
    args.items = ct_grow(cx, NULL, 0, &args.capacity, given.count, sizeof(ct_arg));
    CT_EACH_ARG(arg, given) {
        if (ct_arg_is_include_dir(arg)) {
            ct_args_add(cx, &args, *arg);
        } else if (!ct_arg_has(arg, CT_DEPENDENCIES) && !checks_layering(arg) &&
                   !ct_equal(arg->text, "-fno-canonical-system-headers")) {
            ct_args_add(cx, &args, with_lasting_path(cx, editor, arg));
        }
    }
    return args;
}

static void add_build_dir(ct_context *cx, const ct_editor *editor, ct_list *args, const ct_arg *given) {
    ct_arg arg = with_lasting_path(cx, editor, given);
    arg.passed_via = CT_DIRECT;
    ct_arg_spell(cx, args, &arg);
    /* In an action this also finds "external/name/a.h". */
    if (ct_equal(arg.value, ".")) {
        arg = ct_arg_with_value(cx, &arg, editor->dirs.output_base);
        ct_arg_spell(cx, args, &arg);
    }
}

/* With the search already known, so that the compiler is not asked again for each call. */
static ct_include_dirs order_dirs(ct_context *cx, ct_editor *editor, ct_plan *plan, ct_call call) {
    ct_compilers compilers = *call.compilers;
    bool is_cxx = call.on_gpu || strstr(call.language, "c++");
    ct_driver *driver = is_cxx ? &compilers.cxx : &compilers.c;
    driver->search = ct_default_search(cx, &editor->defaults, plan, &call);
    ct_args dirs = {0};
    CT_EACH_ARG(arg, call.args) {
        if (ct_arg_is_include_dir(arg)) {
            ct_args_add(cx, &dirs, *arg);
        }
    }
    ct_call settled = {.compilers = &compilers, .driver = driver, .args = dirs, .from_bazel = true};
    settled.language = is_cxx ? "c++" : "c";
    if (ct_has_prefix(call.language, "objective")) {
        settled.language = call.language;
    }
    return ct_order_include_dirs(cx, plan, &settled);
}

/* The directory of stdarg.h and the intrinsics, which only that very compiler can read. */
static const ct_host_dir *find_private_dir(ct_context *cx, const ct_include_dirs *dirs) {
    CT_EACH_HOST_DIR(dir, dirs) {
        if (dir->source == CT_DIR_BUILTIN && ct_path_exists(ct_path_join(cx, dir->path, "stdarg.h")) &&
            !ct_path_exists(ct_path_join(cx, dir->path, "stdio.h"))) {
            return dir;
        }
    }
    return NULL;
}

static bool is_private(const ct_call *call, const ct_host_dir *dir, const ct_host_dir *private_dir) {
    if (!private_dir || ct_dir_is_given(dir)) {
        return false;
    }
    /* clang keeps more below it. conda's gcc has the C++ library there, which is for all to read. */
    if (ct_driver_is_clang(call->driver)) {
        return ct_path_within(dir->path, private_dir->path);
    }
    return dir == private_dir || ct_equal(ct_path_name(dir->path), "include-fixed");
}

/* Under -nostdlibinc the tool's own private directory lies between -isystem and -idirafter, where the compiler's was.
 * Either flag also moves back a directory that the tool has on CPATH. */
static void add_host_dirs(ct_context *cx, const ct_call *call, const ct_include_dirs *dirs, ct_list *args) {
    const ct_host_dir *private_dir = find_private_dir(cx, dirs);
    bool is_after = false;
    CT_EACH_HOST_DIR(dir, dirs) {
        is_after |= dir == private_dir || dir->source == CT_DIR_GIVEN_LAST;
        if (dir->source == CT_DIR_FRAMEWORK) {
            CT_ADD(cx, args, "-iframework", dir->path);
        } else if (!is_private(call, dir, private_dir)) {
            CT_ADD(cx, args, is_after ? "-idirafter" : "-isystem", dir->path);
        }
    }
}

/* The stubs count as hidden too, so under the overlay not even __has_include finds them. */
static void put_stubs_in_front(ct_context *cx, ct_editor *editor, const ct_call *call, ct_include_dirs *dirs) {
    for (ct_host_dir **link = &dirs->first; *link; link = &(*link)->next) {
        ct_host_dir *dir = *link;
        ct_hide_find(cx, call, dir);
        if (dir->hidden.count) {
            *link = CT_NEW(cx, ct_host_dir);
            **link =
                (ct_host_dir){.next = dir, .path = ct_editor_stubs(cx, &editor->files, dir), .hidden = dir->hidden};
            link = &(*link)->next;
        }
    }
}

static void add_dirs(ct_context *cx, ct_editor *editor, ct_plan *plan, const ct_call *call, ct_list *args) {
    ct_include_dirs dirs = order_dirs(cx, editor, plan, *call);
    CT_EACH_ARG(arg, dirs.workspace) {
        add_build_dir(cx, editor, args, arg);
    }
    CT_EACH(dir, dirs.relative) {
        CT_ADD(cx, args, "-I", ct_lasting_path(cx, &editor->dirs, dir));
    }
    put_stubs_in_front(cx, editor, call, &dirs);
    add_host_dirs(cx, call, &dirs, args);
    const char *overlay = ct_overlay_text(cx, &dirs);
    if (overlay) {
        ct_list_add(cx, args, CT_CONCAT(cx, "-ivfsoverlay", ct_editor_file(cx, &editor->files, ".yaml", overlay)));
    }
}

/* A target's sources have the same directories, which take a hundred system calls to look at. Bazel mixes the actions
 * of a few targets at a time. */
static void add_dirs_once(ct_context *cx, ct_editor *editor, ct_plan *plan, const ct_call *call, ct_list *args) {
    ct_list parts = {0};
    const void *search = ct_default_search(cx, &editor->defaults, plan, call).items;
    CT_ADD(cx, &parts, ct_format(cx, "%p", search), call->compilers->id, call->language);
    CT_EACH_ARG(arg, call->args) {
        if (ct_arg_is_include_dir(arg) || strstr(arg->text, "module")) {
            ct_list_add(cx, &parts, arg->origin ? arg->origin : "");
            ct_arg_spell(cx, &parts, arg);
        }
    }
    const char *question = ct_list_join(cx, parts, "\n");
    struct ct_known_dirs *slot = &editor->known_dirs[ct_hash(question) % CT_COUNT(editor->known_dirs)];
    ct_buffer *known = &slot->flags;
    if (!ct_equal(question, slot->question.data)) {
        ct_list flags = {0};
        add_dirs(cx, editor, plan, call, &flags);
        known->length = slot->question.length = 0;
        ct_buffer_put(editor->cx, &slot->question, question);
        CT_EACH(flag, flags) {
            ct_buffer_add(editor->cx, known, flag, strlen(flag) + 1);
        }
    }
    for (size_t at = 0; at < known->length; at += strlen(known->data + at) + 1) {
        ct_list_add(cx, args, known->data + at);
    }
}

/* The driver and its own flags, without a launcher. */
static ct_list real_compiler(ct_context *cx, ct_editor *editor, ct_list command) {
    const char *key = ct_list_join(cx, command, "\n");
    ct_list *real = ct_map_get(&editor->programs, key);
    if (!real) {
        ct_context *lasting = editor->cx;
        ct_prober prober = {.lookup = editor->lookup, .inputs = editor->lookup.inputs};
        size_t at = ct_driver_index(lasting, &prober, command);
        const char *program = ct_driver_program(lasting, &prober, command);
        real = CT_NEW(lasting, ct_list);
        ct_list_add(lasting, real, program ? program : command.items[at]);
        ct_list_extend(lasting, real, ct_list_tail(cx, command, at + 1));
        ct_map_set(lasting, &editor->programs, CT_CONCAT(lasting, key), real);
    }
    return ct_list_copy(cx, *real);
}

static ct_call read_call(ct_context *cx, const ct_editor *editor, ct_plan *plan, ct_args args) {
    ct_call call = ct_call_classify(cx, plan->entry.compilers, args, ct_equal(plan->entry.name, "c++"));
    if (call.on_gpu) {
        call = ct_gpu_adapt(cx, plan, call);
    }
    if (call.runs_nvcc || ct_path_within(call.driver->command.items[0], plan->entry.bin)) {
        ct_fail(cx, CT_FAILED, "%s compiles it\n  clang's tools cannot read that command\n  they guess one instead",
                call.runs_nvcc ? "nvcc" : "hipcc");
    }
    call = ct_site_flags_add(cx, plan, call);
    call.args = args_for_editor(cx, editor, call.args);
    return call;
}

static ct_list our_command(ct_context *cx, ct_editor *editor, ct_plan *plan, ct_args given) {
    ct_call call = read_call(cx, editor, plan, given);
    ct_list args = real_compiler(cx, editor, call.driver->command);
    if (!ct_driver_is_clang(call.driver)) {
        CT_ADD(cx, &args, CT_CONCAT(cx, "-specs=", ct_editor_file(cx, &editor->files, ".specs", GCC_SPECS)));
    }
    CT_ADD(cx, &args, CT_CONCAT(cx, "--target=", call.compilers->triple), "-Qunused-arguments");
    if (call.sources.count) {
        ct_list_add_optional(cx, &args, ct_default_standard(cx, &editor->defaults, plan, &call));
        ct_list_add(cx, &args, "-nostdlibinc");
        add_dirs_once(cx, editor, plan, &call, &args);
        ct_order_frameworks(cx, &call);
    }
    CT_EACH_ARG(arg, call.args) {
        if (!ct_arg_is_include_dir(arg)) {
            ct_arg_spell(cx, &args, arg);
        }
    }
    /* The tool's clang may be older than the compiler, or the compiler may be gcc. */
    CT_ADD(cx, &args, "-Wno-unknown-warning-option", "-Wno-ignored-optimization-argument");
    return args;
}

static ct_list foreign_command(ct_context *cx, const ct_editor *editor, const char *program, ct_args given) {
    ct_list args = {0};
    ct_list_add(cx, &args, ct_lasting_path(cx, &editor->dirs, program));
    ct_args kept = args_for_editor(cx, editor, given);
    CT_EACH_ARG(arg, kept) {
        if (ct_arg_is_include_dir(arg)) {
            add_build_dir(cx, editor, &args, arg);
        } else {
            ct_arg_spell(cx, &args, arg);
        }
    }
    return args;
}

/* A plan with just its entry and variables. The entry has no compilers if the program is not our wrapper. */
static const ct_plan *wrapper_at(ct_editor *editor, const char *program) {
    ct_context *cx = editor->cx;
    ct_plan *plan = ct_map_get(&editor->wrappers, program);
    if (plan) {
        return plan;
    }
    plan = CT_NEW(cx, ct_plan);
    program = CT_CONCAT(cx, program);
    if (strchr(program, '/') && ct_entry_locate(cx, program)) {
        plan->entry = ct_entry_load(cx, program, plan->env);
        plan->env = ct_login_restore(cx, plan->entry.bin, plan->entry.compilers->env);
    }
    ct_map_set(cx, &editor->wrappers, program, plan);
    return plan;
}

ct_editor ct_editor_open(ct_context *cx, ct_build_dirs dirs, ct_lookup lookup) {
    ct_editor_files files = {.cx = cx, .dir = ct_path_join(cx, dirs.package, "editor")};
    return (ct_editor){.cx = cx, .dirs = dirs, .lookup = lookup, .files = files, .defaults.cx = cx};
}

ct_editor_command ct_editor_command_make(ct_context *cx, ct_editor *editor, const char *program, ct_args args) {
    ct_plan plan = *wrapper_at(editor, program);
    if (!plan.entry.compilers) {
        return (ct_editor_command){foreign_command(cx, editor, program, args), .is_foreign = true};
    }
    return (ct_editor_command){.args = our_command(cx, editor, &plan, args)};
}
