#include "repos/table.h"

#include "base/buffer.h"
#include "base/env.h"
#include "base/path.h"
#include "base/quote.h"

enum { COLUMNS = 5 };

static const ct_declaration *declaration_of(const ct_repo_table *listing, const char *name) {
    return ct_declaration_of(&listing->planner->project.declarations, name);
}

static bool is_built(const ct_repo_table *listing, const char *name) {
    const ct_repository *repository =
        ct_repository_plan_find(listing->offline ? listing->offline : listing->configured, name);
    return ct_list_has(listing->reach->built, name) && !(repository && repository->is_needless);
}

/* As crosstie.yaml would have it. */
static const char *shown_dir(ct_context *cx, const ct_repo_table *listing, const char *dir) {
    const char *file = listing->planner->prober->settings->file.path;
    const char *relative = file ? ct_skip_prefix(dir, CT_CONCAT(cx, ct_path_parent(cx, file), "/")) : NULL;
    return relative && *relative && *relative != '~' ? relative : dir;
}

struct server {
    const char *way, *phrase, *source;
};

static struct server with_source(ct_context *cx, const char *way, const char *source) {
    return (struct server){way, CT_CONCAT(cx, way, ": ", source), source};
}

/* With no way for one that is made on this machine. */
static struct server server_of(ct_context *cx, const ct_repo_table *listing, const char *name) {
    const ct_planner *planner = listing->planner;
    const ct_repository *repository = ct_repository_plan_find(listing->configured, name);
    bool is_late = ct_list_has(listing->reach->late, name), is_bundled = ct_list_has(planner->bundled, name);
    /* Only the name is the same: nothing serves what an extension makes for another module. */
    if (ct_map_get(&listing->reach->of_extensions, name) && !is_late && !is_bundled &&
        !ct_project_extension_repository(&planner->project, name)) {
        return (struct server){0};
    }
    if (!repository) {
        if (is_bundled) {
            return (struct server){"bundle", .phrase = "the bundle"};
        }
        if (ct_project_is_overridden(cx, &planner->project, name)) {
            return (struct server){"flag", .phrase = "a flag of yours"};
        }
        if (!is_late && !ct_repository_plan_find(listing->offline, name)) {
            return (struct server){0};
        }
        if (!listing->config->absent_auto) {
            return (struct server){"network", .phrase = "the network"};
        }
        if (is_late) {
            return (struct server){"nothing", .phrase = "NOTHING"};
        }
    }
    /* The offline plan took it from the site, so Bazel never missed it. In a build it will. */
    switch (repository ? repository->way : CT_AS_ABSENT) {
    case CT_BY_SOURCES:
        return with_source(cx, "sources", shown_dir(cx, listing, repository->source));
    case CT_BY_SITE:
        return with_source(cx, "site", repository->source);
    case CT_BY_BAZELS_COPY:
        return (struct server){"bazel", .phrase = "Bazel's own copy"};
    case CT_AS_ABSENT:
        break;
    }
    return is_built(listing, name) ? (struct server){"nothing", .phrase = "NOTHING: it is absent"}
                                   : (struct server){"absent", .phrase = "absent"};
}

static void add_row(ct_context *cx, const ct_repo_table *listing, const char *name, ct_table_rows *rows) {
    struct server server = server_of(cx, listing, name);
    if (!server.way) {
        ct_list_add(cx, &rows->local, name);
        return;
    }
    const ct_declaration *declaration = declaration_of(listing, name);
    const ct_repository *offline = ct_repository_plan_find(listing->offline, name);
    ct_table_row row = {name, is_built(listing, name), .way = server.way, .source = server.source,
                        .phrase = server.phrase};
    if (declaration && (declaration->downloads || declaration->is_module)) {
        row.has_pin = true;
        row.pinned = declaration->pinned;
    }
    if (offline && offline->way == CT_BY_SITE) {
        row.is_installed = true;
        row.installed = offline->installed;
    }
    CT_PUSH(cx, rows, row);
}

ct_table_rows ct_table_rows_of(ct_context *cx, const ct_repo_table *listing) {
    ct_table_rows rows = {0};
    ct_list later = ct_list_copy(cx, listing->reach->loaded);
    CT_EACH(name, listing->reach->built) {
        if (is_built(listing, name)) {
            add_row(cx, listing, name, &rows);
        } else {
            ct_list_add(cx, &later, name);
        }
    }
    ct_list_sort(later);
    CT_EACH(name, later) {
        add_row(cx, listing, name, &rows);
    }
    ct_list_sort(rows.local);
    return rows;
}

static const char *version_cell(bool applies, const char *version) {
    if (!applies) {
        return "-";
    }
    return version ? version : "unknown";
}

const char *ct_table_text(ct_context *cx, const ct_repo_table *listing) {
    ct_table_rows rows = ct_table_rows_of(cx, listing);
    ct_list cells = {0};
    CT_ADD(cx, &cells, "REPOSITORY", "USE", "PINNED", "INSTALLED", "SERVED BY");
    CT_EACH_ITEM(ct_table_row, row, rows) {
        CT_ADD(cx, &cells, row->name, row->is_built ? "built" : "loaded", version_cell(row->has_pin, row->pinned),
               version_cell(row->is_installed, row->installed), row->phrase);
    }
    size_t widths[COLUMNS] = {0};
    for (size_t i = 0; i < cells.count; i++) {
        size_t length = strlen(cells.items[i]);
        widths[i % COLUMNS] = length > widths[i % COLUMNS] ? length : widths[i % COLUMNS];
    }
    ct_buffer text = {0};
    for (size_t i = 0; cells.count > COLUMNS && i < cells.count; i++) {
        if (i % COLUMNS == COLUMNS - 1) {
            ct_buffer_print(cx, &text, "%s\n", cells.items[i]);
        } else {
            ct_buffer_print(cx, &text, "%-*s  ", (int)widths[i % COLUMNS], cells.items[i]);
        }
    }
    if (rows.local.count) {
        ct_buffer_print(cx, &text, "Made on this machine: %s\n", ct_list_join(cx, rows.local, ", "));
    }
    return ct_buffer_text(text);
}

/* The errors of one of the site's repositories, as far as the targets meet them. */
static ct_list site_faults(ct_context *cx, const ct_repo_table *listing, const ct_repository *repository) {
    ct_list faults = {0};
    if (repository->fault && (repository->is_named || is_built(listing, repository->name))) {
        ct_list_add(cx, &faults, repository->fault);
    }
    CT_EACH_ITEM(ct_missing_label, lack, repository->lacking) {
        if (!repository->fault && ct_map_get(&listing->reach->labels, CT_CONCAT(cx, repository->name, lack->label))) {
            ct_list_add(cx, &faults, lack->error);
        }
    }
    return faults;
}

ct_list ct_table_faults(ct_context *cx, const ct_repo_table *listing) {
    ct_list faults = {0}, needed = {0};
    CT_EACH_ITEM(ct_repository, repository, listing->configured->repositories) {
        if (repository->way == CT_BY_SITE) {
            ct_list_extend(cx, &faults, site_faults(cx, listing, repository));
        } else if (repository->way == CT_AS_ABSENT && is_built(listing, repository->name)) {
            ct_list_add(cx, &needed, CT_CONCAT(cx, "@", repository->name));
        }
    }
    CT_EACH(name, listing->reach->built) {
        bool is_lacking = listing->offline && ct_equal(server_of(cx, listing, name).way, "nothing");
        ct_list_add_optional(cx, &needed, is_lacking ? CT_CONCAT(cx, "@", name) : NULL);
    }
    CT_EACH(name, listing->reach->late) {
        ct_list_add_optional(cx, &needed, listing->config->absent_auto ? CT_CONCAT(cx, "@", name) : NULL);
    }
    if (needed.count) {
        ct_list_add(cx, &faults,
                    ct_format(cx,
                              "the targets need what is absent\n  %s\n"
                              "  serve each from the site, a folder or a bundle; `crosstie repos` suggests how",
                              ct_list_join(cx, ct_list_unique(cx, needed), ", ")));
    }
    return ct_list_unique(cx, faults);
}

struct suggestion {
    ct_list site, absent;
    ct_buffer sources;
    bool needs_auto;
};

static bool is_unserved(ct_context *cx, const ct_repo_table *listing, const char *name) {
    return ct_list_has(CT_LIST("nothing", "network", "absent"), server_of(cx, listing, name).way);
}

static void suggest_folder(ct_context *cx, const ct_repo_table *listing, const char *name,
                           struct suggestion *suggestion) {
    const ct_declaration *declaration = declaration_of(listing, name);
    const char *from = declaration ? declaration->url : NULL;
    if (!from && declaration && declaration->pinned) {
        from = CT_CONCAT(cx, "version ", declaration->pinned);
    }
    ct_buffer_print(cx, &suggestion->sources, "    # %s: FOLDER%s%s\n", name, from ? "  # " : "",
                    from ? ct_copy(cx, from, strcspn(from, "\r\n")) : "");
}

static void put_source(ct_context *cx, ct_buffer *text, const char *name, const char *dir) {
    ct_buffer_print(cx, text, "    %s: %s\n", name, ct_is_plain_arg(dir) ? dir : ct_quote_string(cx, dir));
}

static void suggest_for(ct_context *cx, const ct_repo_table *listing, const char *name, struct suggestion *suggestion) {
    const ct_repository *offline = ct_repository_plan_find(listing->offline, name);
    bool is_sites = offline && offline->way == CT_BY_SITE, is_needed = is_built(listing, name);
    ct_list faults = is_sites ? site_faults(cx, listing, offline) : (ct_list){0};
    is_needed |= is_sites && offline->is_rule_set && ct_list_has(listing->reach->loaded_by_packages, name);
    if (is_sites && !faults.count && (is_needed || offline->defines_values)) {
        ct_list_add(cx, &suggestion->site, offline->source);
        ct_list_extend(cx, &suggestion->site, offline->needs);
    } else if (is_needed && !(offline && offline->way == CT_BY_BAZELS_COPY)) {
        suggest_folder(cx, listing, name, suggestion);
        CT_EACH(fault, faults) {
            ct_buffer_print(cx, &suggestion->sources, "    #   %s\n", ct_copy(cx, fault, strcspn(fault, "\n")));
        }
    } else if (ct_list_has(listing->reach->late, name)) {
        ct_list_add(cx, &suggestion->absent, name);
    } else {
        suggestion->needs_auto |= !ct_repository_plan_find(listing->configured, name);
    }
}

static void put_names(ct_context *cx, ct_buffer *text, const char *key, ct_list old, ct_list new) {
    ct_list names = ct_list_copy(cx, old);
    ct_list_extend(cx, &names, new);
    names = ct_list_sorted_set(cx, names);
    if (names.count == 1 && ct_equal(names.items[0], "auto")) {
        ct_buffer_print(cx, text, "  %s: auto\n", key);
    } else if (names.count) {
        ct_buffer_print(cx, text, "  %s: [%s]\n", key, ct_list_join(cx, names, ", "));
    }
}

const char *ct_table_suggestion(ct_context *cx, const ct_repo_table *listing) {
    const ct_repo_config *config = listing->config;
    struct suggestion suggestion = {0};
    ct_list names = ct_list_copy(cx, listing->reach->built);
    ct_list_extend(cx, &names, listing->reach->loaded);
    CT_EACH(name, names) {
        if (is_unserved(cx, listing, name)) {
            suggest_for(cx, listing, name, &suggestion);
        }
    }
    if (!suggestion.site.count && !suggestion.absent.count && !suggestion.sources.length && !suggestion.needs_auto) {
        return NULL;
    }
    ct_list_add_optional(cx, &suggestion.site, config->site_all ? "all" : NULL);
    ct_list_add_optional(cx, &suggestion.site, config->cuda ? "cuda" : NULL);
    ct_list_add_optional(cx, &suggestion.absent, config->absent_auto || suggestion.needs_auto ? "auto" : NULL);
    ct_buffer text = {0};
    ct_buffer_put(cx, &text, "repositories:\n");
    put_names(cx, &text, "site", config->site, suggestion.site);
    if (config->sources.count || suggestion.sources.length) {
        ct_buffer_put(cx, &text, "  sources:\n");
    }
    CT_EACH(source, config->sources) {
        put_source(cx, &text, ct_pair_name(cx, source), shown_dir(cx, listing, ct_pair_value(source)));
    }
    ct_buffer_put(cx, &text, ct_buffer_text(suggestion.sources));
    put_names(cx, &text, "absent", config->absent, suggestion.absent);
    return text.data;
}
