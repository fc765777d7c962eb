#include "cc/include_search.h"

#include "base/env.h"
#include "base/map.h"
#include "base/path.h"
#include "base/quote.h"

/* Stands for the workspace's -isystem directories. It is relative like them, since Spack sorts by that. */
#define SENTINEL "."
#define FRAMEWORK " (framework directory)"

ct_list ct_include_variables(void) {
    static const char *names[] = {
        "CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "OBJC_INCLUDE_PATH", "OBJCPLUS_INCLUDE_PATH", NULL};
    return ct_list_from_array(names);
}

bool ct_search_parse(ct_context *cx, const char *output, ct_list *searched, ct_list *absent) {
    bool inside = false;
    ct_list lines = ct_list_split(cx, output, "\r\n");
    CT_EACH(line, lines) {
        const char *missing = ct_skip_prefix(line, "ignoring nonexistent directory \"");
        if (missing && ct_has_suffix(missing, "\"")) {
            ct_list_add(cx, absent, ct_copy(cx, missing, strlen(missing) - 1));
        } else if (ct_has_prefix(line, "#include ") && ct_has_suffix(line, "search starts here:")) {
            inside = true;
        } else if (inside && ct_equal(line, "End of search list.")) {
            return true; /* a GPU compile prints one list for each pass, all alike */
        } else if (inside && *line == ' ') {
            ct_list_add(cx, searched, line + 1);
        }
    }
    return false;
}

ct_list ct_probe_env(ct_context *cx, ct_list env) {
    return ct_env_merge(cx, env, CT_LIST("LC_ALL=C", "CCACHE_DISABLE=1"));
}

/* A plain -v would put Spack's and MPI's wrappers in a mode where they add nothing. */
ct_list ct_search_flags(bool refuses_wp) {
    static const char *usual[] = {"-Wp,-v", NULL}, *for_cc1[] = {"-Xclang", "-v", NULL};
    return ct_list_from_array(refuses_wp ? for_cc1 : usual);
}

static void start(ct_context *cx, const ct_search_probe *probe, ct_process *process, ct_list more) {
    *process =
        (ct_process){.env = ct_probe_env(cx, probe->env), .capture = CT_CAPTURE_ALL, .time_limit = probe->time_limit};
    ct_list variables = ct_include_variables();
    CT_EACH(name, variables) {
        ct_env_set(cx, &process->env, name, NULL);
    }
    ct_list_extend(cx, &process->command, probe->driver);
    CT_ADD(cx, &process->command, "-isystem", SENTINEL);
    ct_list_extend(cx, &process->command, more);
    ct_list_extend(cx, &process->command, probe->flags);
    CT_ADD(cx, &process->command, "-w", "-c", "-fsyntax-only");
    ct_list_extend(cx, &process->command, ct_search_flags(probe->refuses_wp));
    CT_ADD(cx, &process->command, "-x", probe->language, "/dev/null");
    ct_process_start(cx, process);
}

/* The compiler may fail after its list, as when a forced include is missing under -nostdinc. */
static ct_list finish(ct_context *cx, ct_process *process, ct_list *absent) {
    ct_list searched = {0};
    ct_process_finish(cx, process);
    if (!ct_search_parse(cx, process->output, &searched, absent)) {
        ct_fail(cx, CT_FAILED, "the compiler %s does not list its include folders\n  %s\n  make this command work: %s",
                process->command.items[0], ct_process_failure(cx, process), ct_quote_command(cx, process->command));
    }
    return searched;
}

void ct_search_start(ct_context *cx, ct_search_probe *probe) {
    start(cx, probe, &probe->usual, (ct_list){0});
    start(cx, probe, &probe->without_builtins, CT_LIST("-nostdinc"));
}

/* The inodes of the directories, up to `last` if that is among them. */
static ct_map inodes(ct_context *cx, ct_list dirs, const char *last) {
    ct_map found = {0};
    CT_EACH(dir, dirs) {
        const char *inode = ct_path_inode(cx, dir);
        if (ct_equal(dir, last)) {
            break;
        }
        if (inode) {
            ct_map_add_key(cx, &found, inode);
        }
    }
    return found;
}

/* Names each directory that came before ours in -isystem too. Those that still come first cannot be moved. */
static ct_map find_fixed(ct_context *cx, const ct_search_probe *probe, ct_list usual) {
    ct_list demotions = {0}, absent = {0};
    ct_process demoted;
    size_t ahead = ct_list_has(usual, SENTINEL) ? usual.count : 0;
    for (size_t i = 0; i < ahead && !ct_equal(usual.items[i], SENTINEL); i++) {
        CT_ADD(cx, &demotions, "-isystem", usual.items[i]);
    }
    if (!demotions.count) {
        return (ct_map){0};
    }
    start(cx, probe, &demoted, demotions);
    return inodes(cx, finish(cx, &demoted, &absent), SENTINEL);
}

ct_search_list ct_search_finish(ct_context *cx, ct_search_probe *probe) {
    ct_search_list search = {0};
    ct_list absent = {0}, unused = {0};
    ct_list usual = ct_list_unique(cx, finish(cx, &probe->usual, &absent));
    ct_map added = inodes(cx, finish(cx, &probe->without_builtins, &unused), NULL);
    ct_map fixed = find_fixed(cx, probe, usual);
    bool past_a_builtin = false;
    CT_EACH(dir, usual) {
        if (ct_equal(dir, SENTINEL)) {
            continue;
        }
        const char *inode = ct_path_inode(cx, dir);
        ct_search_entry entry = {CT_SEARCH_BUILTIN, dir};
        if (ct_has_suffix(dir, FRAMEWORK)) {
            entry = (ct_search_entry){CT_SEARCH_FRAMEWORK, ct_copy(cx, dir, strlen(dir) - strlen(FRAMEWORK))};
        } else if (!inode || (*dir != '/' && ct_map_get(&added, inode))) {
            entry.kind = CT_SEARCH_RELATIVE;
        } else if (ct_map_get(&fixed, inode)) {
            entry.kind = CT_SEARCH_FIXED;
        } else if (ct_map_get(&added, inode)) {
            entry.kind = past_a_builtin ? CT_SEARCH_ADDED : CT_SEARCH_FRONT;
        } else {
            past_a_builtin = true;
        }
        CT_PUSH(cx, &search, entry);
    }
    absent = ct_list_unique(cx, absent);
    CT_EACH(dir, absent) {
        if (*dir == '/') {
            CT_PUSH(cx, &search, (ct_search_entry){CT_SEARCH_ABSENT, dir});
        }
    }
    return search;
}
