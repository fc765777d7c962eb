#include "plan/headers/include_flags.h"

#include "base/file.h"
#include "base/path.h"
#include "model/names.h"
#include "plan/command.h"
#include "plan/headers/leading_dirs.h"
#include "plan/headers/overlay.h"

enum { MANY_FLAGS = 48 * 1024 };

struct speller {
    ct_plan *plan;
    const ct_call *call;
    const ct_include_dirs *dirs;
    bool whole_list;   /* with -nostdinc, and the builtin directories named too */
    size_t to_promote; /* how many more -isystem directories go by -I */
    ct_list flags;
};

/* Only -I gets ahead of a driver's own -isystem. --system-header-prefix keeps the headers free of warnings. */
static void add_system_dir(ct_context *cx, struct speller *speller, const char *path) {
    if (!speller->to_promote) {
        CT_ADD(cx, &speller->flags, "-isystem", path);
        return;
    }
    speller->to_promote--;
    ct_plan_note(cx, speller->plan, "gives %s by -I: the compiler puts a folder with the same names before -isystem",
                 path);
    ct_list_add(cx, &speller->flags, CT_CONCAT(cx, "-I", path));
    ct_list names = ct_dir_list(cx, path);
    ct_list_sort(names);
    CT_EACH(name, names) {
        const char *slash = ct_path_is_dir(ct_path_join(cx, path, name)) ? "/" : "";
        ct_list_add(cx, &speller->flags, CT_CONCAT(cx, "--system-header-prefix=", name, slash));
    }
}

/* gcc reads stdc-predef.h unasked if there is one, but not under -nostdinc. */
static bool reads_stdc_predef(ct_context *cx, const ct_call *call, const ct_include_dirs *dirs) {
    if (!ct_driver_has(call->driver, CT_TRAIT_STDC_PREDEF) || ct_args_have(call->args, "-nostdinc") ||
        ct_args_have(call->args, "-ffreestanding")) {
        return false;
    }
    CT_EACH_HOST_DIR(dir, dirs) {
        if (ct_path_exists(ct_path_join(cx, dir->path, "stdc-predef.h"))) {
            return true;
        }
    }
    return false;
}

static void add_workspace_dir(ct_context *cx, struct speller *speller, const ct_arg *arg) {
    if (ct_arg_is(arg, CT_SYSTEM_DIR)) {
        add_system_dir(cx, speller, arg->value);
    } else if (ct_arg_is(arg, CT_ANGLE_DIR) && *arg->value) {
        ct_list_add(cx, &speller->flags, CT_CONCAT(cx, "-I", arg->value));
    } else if (ct_arg_is(arg, CT_AFTER_DIR)) {
        CT_ADD(cx, &speller->flags, "-idirafter", arg->value);
    } else {
        CT_ADD(cx, &speller->flags, "-iquote", arg->value);
    }
}

static void add_host_dir(ct_context *cx, struct speller *speller, const ct_host_dir *dir) {
    const char *path = ct_dir_searched_path(dir);
    if (ct_dir_keeps_its_place(dir) && !speller->whole_list) {
        return;
    }
    /* gfortran looks for modules only by -I. For headers, the -isystem after it still gives the place. */
    if (speller->call->has_fortran && dir->source == CT_DIR_GIVEN) {
        ct_list_add(cx, &speller->flags, CT_CONCAT(cx, "-I", path));
    }
    if (dir->source == CT_DIR_GIVEN_LAST) {
        CT_ADD(cx, &speller->flags, "-idirafter", path);
    } else if (dir->source == CT_DIR_FRAMEWORK) {
        CT_ADD(cx, &speller->flags, "-iframework", path);
    } else {
        add_system_dir(cx, speller, path);
    }
    if (!dir->origin && dir->source == CT_DIR_FRONT) {
        ct_plan_note(cx, speller->plan, "searches %s after the workspace: the compiler adds it", dir->path);
    }
}

static ct_list spell(ct_context *cx, struct speller speller) {
    if (speller.whole_list) {
        ct_list_add(cx, &speller.flags, "-nostdinc");
        if (reads_stdc_predef(cx, speller.call, speller.dirs)) {
            CT_ADD(cx, &speller.flags, "-include", "stdc-predef.h");
        }
    }
    CT_EACH_ARG(arg, speller.dirs->workspace) {
        add_workspace_dir(cx, &speller, arg);
    }
    CT_EACH_HOST_DIR(dir, speller.dirs) {
        add_host_dir(cx, &speller, dir);
    }
    return speller.flags;
}

static void add_cc1_filter(ct_context *cx, struct speller speller, ct_list *opening) {
    ct_plan *plan = speller.plan;
    const char *filter = ct_path_join(cx, plan->entry.bin, CT_CC1_FILTER);
    /* gcc splits the value of -wrapper at commas. */
    if (strchr(filter, ',')) {
        const char *link = ct_plan_scratch(cx, plan, CT_CC1_FILTER);
        ct_file_symlink(cx, ct_path_join(cx, ct_path_current(cx), filter), link);
        filter = link;
    }
    speller.whole_list = true;
    ct_list flags = spell(cx, speller);
    CT_EACH(dir, speller.dirs->relative) {
        CT_ADD(cx, &flags, "-I", dir);
    }
    CT_ADD(cx, opening, "-wrapper", CT_CONCAT(cx, filter, ",", ct_plan_write_response(cx, plan, "folders", flags)));
    ct_plan_note(cx, plan, "adds -wrapper: no flag can take back a folder that gcc's driver adds");
}

static void add_to_command(ct_context *cx, ct_plan *plan, ct_list flags, const char *file_option, ct_list *opening) {
    if (ct_command_size(flags) > MANY_FLAGS) {
        ct_list_add(cx, opening, CT_CONCAT(cx, file_option, ct_plan_write_response(cx, plan, "folders", flags)));
    } else {
        ct_list_extend(cx, opening, flags);
    }
}

void ct_include_flags_add(ct_context *cx, ct_plan *plan, const ct_call *call, const ct_include_dirs *dirs,
                          ct_added_flags *added) {
    struct speller speller = {.plan = plan, .call = call, .dirs = dirs};
    bool driver_adds_any = false, driver_adds_hidden = false;
    CT_EACH_HOST_DIR(dir, dirs) {
        speller.whole_list |= dir->view.path && ct_dir_keeps_its_place(dir);
        driver_adds_any |= ct_dir_is_added_by_driver(dir);
        driver_adds_hidden |= ct_dir_is_added_by_driver(dir) && dir->hidden.count;
    }
    size_t shadowed = ct_count_shadowed_dirs(cx, call, dirs);
    if (ct_driver_is_clang(call->driver)) {
        speller.to_promote = shadowed;
        add_to_command(cx, plan, spell(cx, speller), "@", &added->opening);
        ct_overlay_add(cx, plan, dirs, &added->opening);
    } else {
        ct_list flags = spell(cx, speller);
        /* What gcc takes through -Wp, comes after the directories that its driver adds. */
        bool file_comes_too_late = driver_adds_any && ct_command_size(flags) > MANY_FLAGS;
        if (driver_adds_hidden || shadowed || file_comes_too_late) {
            add_cc1_filter(cx, speller, &added->opening);
        } else {
            add_to_command(cx, plan, flags, "-Wp,@", &added->opening);
        }
    }
    /* Otherwise gcc resolves symlinks in depfiles, and the directory that a header came from is lost. */
    if (ct_driver_has(call->driver, CT_TRAIT_CANONICAL_HEADERS)) {
        ct_list_add(cx, &added->closing, "-fno-canonical-system-headers");
    }
}
