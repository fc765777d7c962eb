#include "check/actions.h"

#include "bazel/aquery.h"

enum { MOST_GROUPS = 1000 };

/* Each record is read in a context of its own, so what is kept has to be copied to the lasting one. */
struct reader {
    ct_context *lasting;
    FILE *answer;
    const ct_site *site;
    ct_actions actions;
    ct_map usages_by_key, groups_by_key;
    ct_map compiles; /* a group, by a configuration and by a target in it */
    bool at_end;
};

static const char *keep(const struct reader *reader, const char *text) {
    return ct_copy(reader->lasting, text, strlen(text));
}

static ct_usage *count_usage(ct_context *cx, struct reader *reader, ct_usage seen) {
    const char *role = seen.toolset ? ct_role_names[seen.toolset->scope.role] : "";
    const char *key = ct_format(cx, "%d %s %s", (int)seen.kind, role, seen.what);
    ct_usage *usage = ct_map_get(&reader->usages_by_key, key);
    if (!usage) {
        usage = CT_NEW(reader->lasting, ct_usage);
        *usage = seen;
        usage->what = keep(reader, seen.what);
        usage->target_id = keep(reader, seen.target_id);
        ct_map_set(reader->lasting, &reader->usages_by_key, keep(reader, key), usage);
        CT_PUSH(reader->lasting, &reader->actions.usages, usage); // NOLINT(bugprone-sizeof-expression)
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

static void count_libraries(ct_context *cx, struct reader *reader, const ct_stub *link, ct_usage seen) {
    seen.kind = CT_USES_LIBRARY;
    seen.may_be_own = link->has_solibs;
    ct_list libraries = ct_list_unique(cx, link->libraries);
    CT_EACH(library, libraries) {
        seen.what = library;
        ct_usage *usage = count_usage(cx, reader, seen);
        for (size_t i = 0; usage->count == 1 && i < link->search_flags.count; i++) {
            ct_list_add(reader->lasting, &usage->search_flags, keep(reader, link->search_flags.items[i]));
        }
    }
}

/* NULL if there are too many. */
static ct_action_group *join_group(struct reader *reader, const char *key, const ct_action_group *seen) {
    ct_actions *actions = &reader->actions;
    ct_action_group *group = ct_map_get(&reader->groups_by_key, key);
    if (!group && actions->groups.count < MOST_GROUPS) {
        group = CT_NEW(reader->lasting, ct_action_group);
        *group = (ct_action_group){
            .usage = {.target_id = keep(reader, seen->usage.target_id), .toolset = seen->usage.toolset},
            .stub = ct_stub_copy(reader->lasting, &seen->stub),
            .compile = seen->compile,
            .number = actions->groups.count};
        CT_EACH(entry, seen->env) {
            ct_list_add(reader->lasting, &group->env, keep(reader, entry));
        }
        ct_map_set(reader->lasting, &reader->groups_by_key, keep(reader, key), group);
        CT_PUSH(reader->lasting, &actions->groups, group); // NOLINT(bugprone-sizeof-expression)
    }
    if (group) {
        group->usage.count++;
        actions->ungrouped_count--;
    }
    return group;
}

static bool makes_plain_object(const ct_stub *stub) {
    return ct_list_has(CT_LIST(".c", ".cc", ".cpp", ".cxx", ".C"), stub->suffix) && !ct_list_has(stub->flags, "-x");
}

bool ct_group_makes_bytecode(const ct_action_group *compile) { return compile && strstr(compile->stub.key, "\n-flto"); }

static void group_action(ct_context *cx, struct reader *reader, const ct_aquery_record *action,
                         const ct_toolset *toolset) {
    ct_action_group seen = {.usage = {.target_id = action->id, .toolset = toolset}, .env = action->env};
    reader->actions.ungrouped_count++;
    if (!ct_stub_make(cx, action->arguments, ct_equal(action->mnemonic, "CppCompile"), &seen.stub)) {
        return;
    }
    /* A link gets an object like its own target's, or else like any of its configuration. */
    const char *owners[] = {CT_CONCAT(cx, action->configuration, " ", action->id), action->configuration};
    for (size_t i = 0; i < CT_COUNT(owners) && seen.stub.kind == CT_STUB_LINK && !seen.compile; i++) {
        seen.compile = ct_map_get(&reader->compiles, owners[i]);
    }
    count_libraries(cx, reader, &seen.stub, seen.usage);
    const char *key = ct_format(cx, "%s %d %s\n%s", toolset->compilers.id, ct_group_makes_bytecode(seen.compile),
                                ct_list_join(cx, action->env, "\n"), seen.stub.key);
    const ct_action_group *group = join_group(reader, key, &seen);
    for (size_t i = 0; i < CT_COUNT(owners) && group && makes_plain_object(&seen.stub); i++) {
        if (!ct_map_get(&reader->compiles, owners[i])) {
            ct_map_set(reader->lasting, &reader->compiles, keep(reader, owners[i]), group);
        }
    }
}

static void read_action(ct_context *cx, struct reader *reader, const ct_aquery_record *action) {
    reader->actions.needs_python |= action->is_python_stub || action->interpreters.count;
    CT_EACH(interpreter, action->interpreters) {
        count_usage(cx, reader, (ct_usage){CT_USES_INTERPRETER, interpreter, .target_id = action->id});
    }
    const char *program = ct_list_first(action->arguments);
    if (!program || !ct_has_prefix(action->mnemonic, "Cpp")) {
        return;
    }
    const ct_toolset *toolset = toolset_of(reader->site, program);
    /* Before Bazel 7 an archive is a link too. */
    if (!ct_equal(action->mnemonic, "CppArchive") && !ct_has_suffix(program, "ar") &&
        !ct_has_suffix(program, "libtool")) {
        count_usage(cx, reader, (ct_usage){CT_USES_COMPILER, program, action->id, .toolset = toolset});
    }
    if (toolset == &reader->site->target && !ct_equal(action->mnemonic, "CppCompile")) {
        ct_proto_links_add(reader->lasting, &reader->actions.proto_links, action->arguments);
    }
    if (toolset) {
        group_action(cx, reader, action, toolset);
    }
}

static void read_record(ct_context *cx, void *data) {
    struct reader *reader = data;
    ct_actions *actions = &reader->actions;
    ct_aquery_record record;
    off_t start = ftello(reader->answer);
    if (!ct_aquery_next(cx, reader->answer, &record)) {
        actions->is_cut_short = ftello(reader->answer) != start || ferror(reader->answer);
        reader->at_end = true;
        return;
    }
    actions->action_count += record.kind == CT_AQUERY_ACTION;
    const char *label = record.label;
    if (record.kind == CT_AQUERY_ACTION) {
        read_action(cx, reader, &record);
    } else if (record.kind == CT_AQUERY_TARGET && label) {
        ct_map_set(reader->lasting, &actions->labels, keep(reader, record.id), keep(reader, label));
    } else if (record.kind == CT_AQUERY_PATH_FRAGMENT && label && !ct_map_get(&actions->library_files, label) &&
               (strstr(label, ".so") || ct_has_prefix(label, "lib"))) {
        ct_map_add_key(reader->lasting, &actions->library_files, keep(reader, label));
    }
}

ct_actions ct_actions_read(ct_context *cx, FILE *answer, const ct_site *site) {
    struct reader reader = {.lasting = cx, .answer = answer, .site = site};
    while (!reader.at_end) {
        ct_try_apart(cx, read_record, &reader); /* an action whose flags make no sense stays ungrouped */
    }
    return reader.actions;
}

const char *ct_actions_users(ct_context *cx, const ct_actions *actions, const ct_usage *usage) {
    const char *label = ct_map_get(&actions->labels, usage->target_id);
    if (!label) {
        label = "a target";
    }
    return usage->count > 1 ? ct_format(cx, "%s and %zu more", label, usage->count - 1) : label;
}

bool ct_actions_has_library(ct_context *cx, const ct_actions *actions, const char *flag) {
    const char *file_name = ct_skip_prefix(flag, "-l:");
    if (file_name) {
        return ct_map_get(&actions->library_files, file_name);
    }
    ct_list suffixes = CT_LIST(".so", ".a", ".dylib", ".ifso");
    CT_EACH(suffix, suffixes) {
        if (ct_map_get(&actions->library_files, CT_CONCAT(cx, "lib", flag + strlen("-l"), suffix))) {
            return true;
        }
    }
    return false;
}
