#include "cmd/survey.h"

#include "bazel/aquery.h"
#include "cc/args.h"

/* Each record is read in a context of its own, so what is kept has to be copied to the lasting one. */
struct reader {
    ct_context *lasting;
    FILE *answer;
    const ct_site *site;
    ct_survey survey;
    bool at_end;
};

static const char *keep(const struct reader *reader, const char *text) {
    return ct_copy(reader->lasting, text, strlen(text));
}

static ct_usage *count_usage(ct_context *cx, struct reader *reader, ct_usage seen) {
    const char *role = seen.toolset ? ct_role_names[seen.toolset->scope.role] : "";
    const char *key = ct_format(cx, "%d %s %s", (int)seen.kind, role, seen.what);
    ct_usage *usage = ct_map_get(&reader->survey.by_key, key);
    if (!usage) {
        usage = CT_NEW(reader->lasting, ct_usage);
        *usage = seen;
        usage->what = keep(reader, seen.what);
        usage->target_id = keep(reader, seen.target_id);
        ct_map_set(reader->lasting, &reader->survey.by_key, keep(reader, key), usage);
        CT_PUSH(reader->lasting, &reader->survey.usages, usage); // NOLINT(bugprone-sizeof-expression)
    }
    usage->count++;
    return usage;
}

static const ct_toolset *toolset_of(const ct_site *site, const char *program) {
    if (strstr(program, site->target.compilers.id)) {
        return &site->target;
    }
    return strstr(program, site->exec.compilers.id) ? &site->exec : NULL;
}

static bool searches_the_site(const ct_arg *arg) {
    if (ct_arg_is(arg, CT_LIBRARY_DIR)) {
        return !ct_has_prefix(arg->value, "bazel-out/");
    }
    return ct_has_prefix(arg->text, "-Wl,-rpath,/") || ct_has_prefix(arg->text, "-Wl,-L");
}

static void read_link(ct_context *cx, struct reader *reader, const ct_aquery_record *link, const ct_toolset *toolset) {
    ct_args args = {0};
    ct_list search_flags = {0}, linker_args = {0};
    ct_args_parse(cx, &args, ct_list_tail(cx, link->arguments, 1), NULL);
    CT_EACH_ARG(arg, args) {
        if (searches_the_site(arg)) {
            ct_arg_spell(cx, &search_flags, arg);
        }
        if (ct_has_prefix(arg->text, "-Wl,")) {
            ct_list_extend(cx, &linker_args, ct_list_split(cx, arg->value, ","));
        } else if (ct_has_prefix(arg->text, "-l")) {
            ct_list_add(cx, &linker_args, CT_CONCAT(cx, "-l", arg->value));
        }
    }
    CT_EACH(arg, linker_args) {
        if (!ct_has_prefix(arg, "-l")) {
            continue;
        }
        ct_usage *usage = count_usage(cx, reader, (ct_usage){CT_USES_LIBRARY, arg, link->id, .toolset = toolset});
        for (size_t i = 0; usage->count == 1 && i < search_flags.count; i++) {
            ct_list_add(reader->lasting, &usage->search_flags, keep(reader, search_flags.items[i]));
        }
    }
}

static void read_action(ct_context *cx, struct reader *reader, const ct_aquery_record *action) {
    reader->survey.needs_python |= action->is_python_stub || action->interpreters.count;
    CT_EACH(interpreter, action->interpreters) {
        count_usage(cx, reader, (ct_usage){CT_USES_INTERPRETER, interpreter, .target_id = action->id});
    }
    const char *program = ct_list_first(action->arguments);
    /* Before Bazel 7 an archive is a link too. */
    if (!program || !ct_has_prefix(action->mnemonic, "Cpp") || ct_has_suffix(program, "ar") ||
        ct_has_suffix(program, "libtool")) {
        return;
    }
    const ct_toolset *toolset = toolset_of(reader->site, program);
    count_usage(cx, reader, (ct_usage){CT_USES_COMPILER, program, action->id, .toolset = toolset});
    if (toolset && ct_equal(action->mnemonic, "CppLink")) {
        read_link(cx, reader, action, toolset);
    }
}

static void read_record(ct_context *cx, void *data) {
    struct reader *reader = data;
    ct_survey *survey = &reader->survey;
    ct_aquery_record record;
    off_t start = ftello(reader->answer);
    if (!ct_aquery_next(cx, reader->answer, &record)) {
        survey->is_cut_short = ftello(reader->answer) != start || ferror(reader->answer);
        reader->at_end = true;
        return;
    }
    survey->action_count += record.kind == CT_AQUERY_ACTION;
    const char *label = record.label;
    if (record.kind == CT_AQUERY_ACTION) {
        read_action(cx, reader, &record);
    } else if (record.kind == CT_AQUERY_TARGET && label) {
        ct_map_set(reader->lasting, &survey->labels, keep(reader, record.id), keep(reader, label));
    } else if (record.kind == CT_AQUERY_PATH_FRAGMENT && label && !ct_map_get(&survey->library_files, label) &&
               (strstr(label, ".so") || ct_has_prefix(label, "lib"))) {
        ct_map_add_key(reader->lasting, &survey->library_files, keep(reader, label));
    }
}

ct_survey ct_survey_read(ct_context *cx, FILE *answer, const ct_site *site) {
    struct reader reader = {.lasting = cx, .answer = answer, .site = site};
    while (!reader.at_end) {
        ct_context for_one = {0};
        ct_try(&for_one, read_record, &reader); /* a link whose flags make no sense is Bazel's to report */
        ct_context_destroy(&for_one);
    }
    return reader.survey;
}

const char *ct_survey_users(ct_context *cx, const ct_survey *survey, const ct_usage *usage) {
    const char *label = ct_map_get(&survey->labels, usage->target_id);
    if (!label) {
        label = "a target";
    }
    return usage->count > 1 ? ct_format(cx, "%s and %zu more", label, usage->count - 1) : label;
}

bool ct_survey_has_library(ct_context *cx, const ct_survey *survey, const char *flag) {
    const char *file_name = ct_skip_prefix(flag, "-l:");
    if (file_name) {
        return ct_map_get(&survey->library_files, file_name);
    }
    ct_list suffixes = CT_LIST(".so", ".a", ".dylib", ".ifso");
    CT_EACH(suffix, suffixes) {
        if (ct_map_get(&survey->library_files, CT_CONCAT(cx, "lib", flag + strlen("-l"), suffix))) {
            return true;
        }
    }
    return false;
}
