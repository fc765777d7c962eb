#include "package/site_bzl.h"

#include "base/path.h"
#include "base/quote.h"
#include "package/layout.h"

struct writer {
    ct_context *cx;
    ct_buffer text;
    int depth;
};

static void put_field(struct writer *out, const char *name, const char *value) {
    ct_buffer_print(out->cx, &out->text, "%*s%s = %s,\n", 4 * out->depth, "", name, value);
}

static void put_text(struct writer *out, const char *name, const char *value) {
    put_field(out, name, value ? ct_quote_string(out->cx, value) : "None");
}

static const char *bool_text(bool value) { return value ? "True" : "False"; }

static void put_bool(struct writer *out, const char *name, bool value) { put_field(out, name, bool_text(value)); }

static void put_list(struct writer *out, const char *name, ct_list values) {
    ct_list quoted = {0};
    CT_EACH(value, values) {
        ct_list_add(out->cx, &quoted, ct_quote_string(out->cx, value));
    }
    put_field(out, name, CT_CONCAT(out->cx, "[", ct_list_join(out->cx, quoted, ", "), "]"));
}

static void open_struct(struct writer *out, const char *name) {
    ct_buffer_print(out->cx, &out->text, "%*s%s = struct(\n", 4 * out->depth, "", name);
    out->depth++;
}

static void close_struct(struct writer *out) {
    out->depth--;
    ct_buffer_print(out->cx, &out->text, "%*s)%s\n", 4 * out->depth, "", out->depth ? "," : "");
}

/* Bazel compares a depfile's paths as text, and Bazel 7 cannot match any that is not ASCII. */
static void declare(ct_context *cx, ct_inputs *inputs, ct_list *declared, const char *dir) {
    ct_list spellings = {0};
    ct_list_add(cx, &spellings, ct_path_normalize(cx, dir));
    ct_list_add_optional(cx, &spellings, ct_inputs_real(cx, inputs, dir));
    CT_EACH(spelling, spellings) {
        ct_list_add(cx, declared, spelling);
        size_t ascii = ct_ascii_length(spelling);
        if (spelling[ascii]) {
            ct_list_add(cx, declared, ct_path_parent(cx, ct_copy(cx, spelling, ascii)));
        }
    }
}

ct_list ct_builtin_dirs(ct_context *cx, ct_inputs *inputs, const ct_toolset *toolset) {
    ct_list dirs = ct_toolset_all_includes(cx, toolset), declared = {0};
    CT_EACH(dir, dirs) {
        if (*dir != '/') {
            continue;
        }
        declare(cx, inputs, &declared, dir);
        /* clang lists its sanitizers' ignore lists and an SDK's settings as dependencies too. */
        if (strstr(dir, "/clang/") && ct_has_suffix(dir, "/include")) {
            declare(cx, inputs, &declared, CT_CONCAT(cx, ct_path_parent(cx, dir), "/share"));
        }
        if (ct_machine_is_mac(toolset->machine) && ct_has_suffix(dir, "/usr/include")) {
            declare(cx, inputs, &declared, CT_CONCAT(cx, dir, "/../../SDKSettings.json"));
        }
    }
    return ct_list_unique(cx, declared);
}

static ct_list compile_flags(ct_context *cx, const ct_compilers *compilers, const ct_driver *driver) {
    ct_list flags = ct_list_copy(cx, driver->command);
    ct_list_extend(cx, &flags, compilers->cppflags);
    ct_list_extend(cx, &flags, driver->flags);
    return flags;
}

static ct_list hardening_names(ct_context *cx, unsigned found, ct_list flags) {
    ct_list names = {0};
    if (found & CT_FORTIFIES || strstr(ct_list_join(cx, flags, " "), "_FORTIFY_SOURCE")) {
        ct_list_add(cx, &names, "fortify");
    }
    if (found & CT_PROTECTS_STACK) {
        ct_list_add(cx, &names, "stack_protector");
    }
    return names;
}

static ct_list tool_names(ct_context *cx, const ct_compilers *compilers) {
    ct_list names = {0};
    for (size_t i = 0; i < CT_TOOL_COUNT; i++) {
        if (compilers->tools[i].count) {
            ct_list_add(cx, &names, ct_tools[i].name);
        }
    }
    return names;
}

/* What the settings and Bazel's version decide for both roles. */
struct choices {
    const char *ppc64le_constraint;
    bool llvm_coverage;
};

static struct choices choose(ct_context *cx, const ct_settings *settings, ct_bazel_version bazel, const char *flavor) {
    struct choices choices = {
        .ppc64le_constraint = ct_settings_text(cx, settings, CT_TARGET_SCOPE, CT_KEY_PPC64LE_CPU),
        .llvm_coverage = ct_equal(ct_settings_text(cx, settings, CT_TARGET_SCOPE, CT_KEY_LLVM_COVERAGE), "1"),
    };
    if (!choices.ppc64le_constraint) {
        choices.ppc64le_constraint = flavor || ct_bazel_has(bazel, CT_BAZEL_KNOWS_PPC64LE) ? "ppc64le" : "ppc";
    }
    return choices;
}

static void put_toolset(struct writer *out, ct_inputs *inputs, const ct_toolset *toolset, struct choices choices) {
    ct_context *cx = out->cx;
    const ct_compilers *compilers = &toolset->compilers;
    const ct_machine *machine = toolset->machine;
    open_struct(out, ct_role_names[compilers->role]);
    put_text(out, "id", compilers->id);
    put_text(out, "triple", compilers->triple);
    put_text(out, "cpu", ct_equal(machine->cpu, "ppc64le") ? choices.ppc64le_constraint : machine->cpu);
    put_text(out, "os", machine->os);
    put_text(out, "legacy_cpu", machine->legacy_cpu);
    put_text(out, "compiler", ct_compiler_kind_names[compilers->cxx.kind]);
    put_text(out, "c_compiler", ct_compiler_kind_names[compilers->c.kind]);
    put_text(out, "native_cpu", toolset->native_cpu);
    put_field(out, "cxx_standard", ct_format(cx, "%ld", toolset->cxx_standard));
    put_bool(out, "has_llvm_dwp", strstr(ct_list_join(cx, compilers->tools[CT_DWP], " "), "llvm-dwp"));
    ct_list c_flags = compile_flags(cx, compilers, &compilers->c);
    ct_list cxx_flags = compile_flags(cx, compilers, &compilers->cxx);
    put_list(out, "c_hardening", hardening_names(cx, toolset->c_hardening, c_flags));
    put_list(out, "cxx_hardening", hardening_names(cx, toolset->cxx_hardening, cxx_flags));
    put_bool(out, "has_werror", ct_list_has(c_flags, "-Werror") || ct_list_has(cxx_flags, "-Werror"));
    put_bool(out, "llvm_coverage", ct_machine_is_mac(machine) || choices.llvm_coverage);
    put_list(out, "can", toolset->features);
    put_list(out, "traits", ct_trait_names(cx, compilers->cxx.traits));
    put_list(out, "tools", tool_names(cx, compilers));
    put_list(out, "c_warnings", toolset->c_warnings);
    put_list(out, "cxx_warnings", toolset->cxx_warnings);
    put_list(out, "builtin_folders", ct_builtin_dirs(cx, inputs, toolset));
    close_struct(out);
}

static void put_interpreter(struct writer *out, const ct_found_python *found) {
    const ct_python *python = &found->python;
    ct_buffer_print(out->cx, &out->text, "%*sstruct(\n", 4 * out->depth++, "");
    put_text(out, "id", python->id);
    put_text(out, "name", found->abi.name);
    put_text(out, "version", python->version);
    put_text(out, "interpreter", python->interpreter);
    /* The stub has it inside both a shell script and a Python string. */
    put_bool(out, "interpreter_is_plain", ct_is_plain_arg(python->interpreter));
    put_text(out, "include_dir", found->include_dir);
    put_bool(out, "has_headers", python->headers);
    put_text(out, "library", python->library ? ct_path_name(python->library) : NULL);
    put_text(out, "abi_flags", found->abi.flags);
    put_text(out, "soabi", found->abi.soabi);
    put_text(out, "cache_tag", found->abi.cache_tag);
    put_text(out, "implementation", found->abi.implementation);
    put_text(out, "platform", found->abi.platform);
    put_text(out, "machine", found->abi.machine);
    close_struct(out);
}

static void put_python(struct writer *out, const ct_found_pythons *pythons, const ct_python_project *project) {
    open_struct(out, "python");
    ct_buffer_print(out->cx, &out->text, "%*sinterpreters = [\n", 4 * out->depth++, "");
    CT_EACH_ITEM(ct_found_python, found, *pythons) {
        put_interpreter(out, found);
    }
    ct_buffer_print(out->cx, &out->text, "%*s],\n", 4 * --out->depth, "");
    put_text(out, "headers", pythons->headers);
    put_text(out, "fallback", pythons->fallback);
    put_list(out, "pins", project->python_pins);
    put_bool(out, "default_is_pin", project->default_is_pin);
    put_bool(out, "may_have_toolchains", project->may_have_toolchains);
    put_text(out, "rules", project->rules_python);
    put_bool(out, "has_version_flag", project->python_features & CT_RULES_VERSION_FLAG);
    put_bool(out, "has_cc_type", project->python_features & CT_RULES_CC_TYPE);
    put_bool(out, "has_exec_type", project->python_features & CT_RULES_EXEC_TYPE);
    put_bool(out, "is_current", project->python_features & CT_RULES_CURRENT);
    close_struct(out);
}

static void put_capabilities(struct writer *out, ct_bazel_version bazel) {
    ct_context *cx = out->cx;
    ct_list fields = {0};
    for (enum ct_capability capability = 0; capability < CT_CAPABILITY_COUNT; capability++) {
        ct_list_add(cx, &fields,
                    CT_CONCAT(cx, ct_capability_name(capability), " = ", bool_text(ct_bazel_has(bazel, capability))));
    }
    put_field(out, "bazel", CT_CONCAT(cx, "struct(", ct_list_join(cx, fields, ", "), ")"));
}

/* Each is a list of files, which is empty when the site is not watched. */
static void put_keys(struct writer *out, const ct_groups_file *watched) {
    static const char *const names[CT_GROUP_COUNT] = {
        [CT_TARGET_HEADERS] = "target_headers",
        [CT_TARGET_LIBRARIES] = "target_libraries",
        [CT_EXEC_HEADERS] = "exec_headers",
        [CT_EXEC_LIBRARIES] = "exec_libraries",
        [CT_PYTHON] = "python",
        [CT_PROGRAMS] = "programs",
    };
    open_struct(out, "keys");
    for (enum ct_group group = 0; group < CT_GROUP_COUNT; group++) {
        const char *key = watched->keys[group];
        put_list(out, names[group], key ? CT_LIST(ct_key_file(out->cx, key)) : (ct_list){0});
    }
    close_struct(out);
}

const char *ct_site_bzl(ct_context *cx, const ct_settings *settings, ct_inputs *inputs, const ct_site *site,
                        const ct_python_project *project, ct_bazel_version bazel, const char *flavor,
                        const ct_groups_file *watched, const char *tools_dir) {
    struct writer out = {.cx = cx};
    struct choices choices = choose(cx, settings, bazel, flavor);
    ct_buffer_put(cx, &out.text, "\"\"\"What crosstie found at this site.\"\"\"\n\n");
    open_struct(&out, "SITE");
    put_capabilities(&out, bazel);
    put_text(&out, "flavor", flavor);
    /* A genrule's command has $(CC) without quotes. */
    put_text(&out, "tools_root", tools_dir && ct_is_plain_arg(tools_dir) ? CT_CONCAT(cx, tools_dir, "/") : "");
    put_list(&out, "programs", ct_wrapper_names(cx));
    put_toolset(&out, inputs, &site->target, choices);
    put_toolset(&out, inputs, &site->exec, choices);
    put_python(&out, &site->pythons, project);
    put_keys(&out, watched);
    close_struct(&out);
    return out.text.data;
}
