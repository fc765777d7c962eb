#include "repos/listing/table.h"

#include <stdlib.h>

#include "base/buffer.h"
#include "base/path.h"

enum { COLUMNS = 5 };

static enum ct_reach_use use_of(const ct_repo_table *listing, const ct_reached *reached) {
    const ct_repository *served =
        ct_repository_plan_find(listing->offline ? listing->offline : listing->configured, reached->repo->canonical);
    return reached->use == CT_BUILT && served && served->is_needless ? CT_LOADED : reached->use;
}

bool ct_table_needs(const ct_repo_table *listing, const ct_reached *reached) {
    return use_of(listing, reached) == CT_BUILT || (reached->gives_values && reached->use != CT_BUILT);
}

const char *ct_table_shown_dir(ct_context *cx, const ct_repo_table *listing, const char *dir) {
    const char *file = listing->planner->prober->settings->file.path;
    const char *relative = file ? ct_skip_prefix(dir, CT_CONCAT(cx, ct_path_parent(cx, file), "/")) : NULL;
    return relative && *relative && *relative != '~' ? relative : dir;
}

static void set_server(ct_context *cx, ct_table_row *row, const char *way, const char *phrase, const char *source) {
    row->way = way;
    row->source = source;
    row->phrase = source ? CT_CONCAT(cx, way, ": ", source) : phrase;
}

static void set_planned_server(ct_context *cx, const ct_repo_table *listing, const ct_repository *served,
                               ct_table_row *row) {
    if (served && served->way == CT_BY_SOURCES) {
        set_server(cx, row, "sources", NULL, ct_table_shown_dir(cx, listing, served->source));
    } else if (served && served->way == CT_BY_SITE) {
        set_server(cx, row, "site", NULL, served->source);
        row->match = served->match ? served->match : "its recipe";
        row->phrase = served->match ? CT_CONCAT(cx, row->phrase, " (", served->match, ")") : row->phrase;
    } else if (served && served->way == CT_BY_BAZELS_COPY) {
        set_server(cx, row, "bazel", "Bazel's own copy", NULL);
    } else if (ct_table_needs(listing, row->reached)) {
        set_server(cx, row, "nothing", "NOTHING: it is absent", NULL);
    } else {
        set_server(cx, row, "absent", "absent", NULL);
    }
}

/* Leaves no way for one that is made on this machine. */
static void find_server(ct_context *cx, const ct_repo_table *listing, ct_table_row *row) {
    const ct_repo *repo = row->reached->repo;
    const ct_repository *served = ct_repository_plan_find(listing->configured, repo->canonical);
    bool is_missing = row->reached->is_late || repo->is_unavailable ||
                      (listing->offline && ct_repository_plan_find(listing->offline, repo->canonical));
    if (served && !row->reached->is_late) {
        set_planned_server(cx, listing, served, row);
    } else if (ct_is_bundled(listing->planner, repo) && !row->reached->is_late) {
        set_server(cx, row, "bundle", "the bundle", NULL);
    } else if (repo->origin == CT_OVERRIDDEN) {
        set_server(cx, row, "flag", "a flag of yours", NULL);
    } else if (is_missing && !listing->config->absent_auto && !listing->planner->bundled.count) {
        set_server(cx, row, "network", "the network", NULL);
    } else if (row->reached->is_late || (is_missing && !listing->config->absent_auto)) {
        set_server(cx, row, "nothing", "NOTHING", NULL);
    } else if (is_missing) {
        set_planned_server(cx, listing, NULL, row); /* the offline plan took it from the site, and a build will not */
    }
}

static int by_use_and_name(const void *a, const void *b) {
    const ct_table_row *left = a, *right = b;
    int order = strcmp(left->use, right->use);
    return order ? order : strcmp(left->name, right->name);
}

ct_table_rows ct_table_rows_of(ct_context *cx, const ct_repo_table *listing) {
    static const char *const uses[] = {[CT_BUILT] = "built", [CT_LOADED] = "loaded", [CT_POSSIBLE] = "possible"};
    ct_table_rows rows = {0};
    CT_EACH(canonical, listing->reach->canonicals) {
        const ct_reached *reached = ct_map_get(&listing->reach->reached, canonical);
        const ct_repo *repo = reached->repo;
        ct_table_row row = {reached, repo->name, uses[use_of(listing, reached)], repo->version,
                            .has_pin = repo->version || repo->url};
        find_server(cx, listing, &row);
        const ct_repository *offline = listing->offline ? ct_repository_plan_find(listing->offline, canonical) : NULL;
        const ct_repository *site = offline && offline->way == CT_BY_SITE ? offline
                                    : listing->offline ? ct_map_get(&listing->offline->passed_over, canonical)
                                                       : NULL;
        row.is_installed = site;
        row.installed = site ? site->installed : NULL;
        if (row.way) {
            CT_PUSH(cx, &rows, row);
        } else if (reached->use != CT_POSSIBLE) {
            ct_list_add(cx, &rows.local, repo->name);
        }
    }
    if (rows.count) {
        qsort(rows.items, rows.count, sizeof *rows.items, by_use_and_name);
    }
    rows.local = ct_list_sorted_set(cx, rows.local);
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
        CT_ADD(cx, &cells, row->name, row->use, version_cell(row->has_pin, row->pinned),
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

ct_list ct_table_site_faults(ct_context *cx, const ct_repo_table *listing, const ct_repository *repository) {
    ct_list faults = {0};
    const char *canonical = repository->repo->canonical;
    const ct_reached *reached = ct_map_get(&listing->reach->reached, canonical);
    if (repository->fault && (repository->is_named || (reached && ct_table_needs(listing, reached)))) {
        ct_list_add(cx, &faults, repository->fault);
    }
    CT_EACH_ITEM(ct_missing_label, lack, repository->lacking) {
        if (!repository->fault && ct_map_get(&listing->reach->labels, CT_CONCAT(cx, canonical, lack->label))) {
            ct_list_add(cx, &faults, lack->error);
        }
    }
    return faults;
}

ct_list ct_table_faults(ct_context *cx, const ct_repo_table *listing) {
    ct_list faults = ct_list_copy(cx, listing->configured->faults), needed = {0};
    ct_list_extend(cx, &faults, listing->reach->faults);
    for (size_t i = 0; i < listing->configured->repositories.count; i++) {
        const ct_repository *repository = listing->configured->repositories.items[i];
        ct_list_extend(cx, &faults,
                       repository->way == CT_BY_SITE ? ct_table_site_faults(cx, listing, repository) : (ct_list){0});
    }
    ct_table_rows rows = ct_table_rows_of(cx, listing);
    CT_EACH_ITEM(ct_table_row, row, rows) {
        const ct_repository *passed_over = ct_map_get(&listing->configured->passed_over, row->reached->repo->canonical);
        if (ct_equal(row->way, "nothing") && row->reached->use != CT_POSSIBLE) {
            ct_list_add(cx, &needed, CT_CONCAT(cx, "@", row->name));
            ct_list_add_optional(cx, &faults, passed_over ? passed_over->fault : NULL);
        }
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
