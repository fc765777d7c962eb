#include "repos/listing/suggestion.h"

#include "base/buffer.h"
#include "base/env.h"
#include "base/quote.h"

struct suggestion {
    ct_list site, absent;
    ct_buffer sources;
    bool needs_auto;
};

/* The settings know a repository by its plain name only if some module sees it. */
static const char *name_in_settings(const ct_reached *reached) {
    return reached->is_late && reached->repo->kind == CT_OF_EXTENSION ? reached->repo->canonical : reached->repo->name;
}

static void suggest_folder(ct_context *cx, const ct_reached *reached, ct_list faults, struct suggestion *suggestion) {
    const ct_repo *repo = reached->repo;
    const char *from = !repo->url && repo->version ? CT_CONCAT(cx, "version ", repo->version) : repo->url;
    ct_buffer_print(cx, &suggestion->sources, "    # %s: FOLDER%s%s\n", name_in_settings(reached), from ? "  # " : "",
                    from ? ct_copy(cx, from, strcspn(from, "\r\n")) : "");
    CT_EACH(fault, faults) {
        ct_buffer_print(cx, &suggestion->sources, "    #   %s\n", ct_copy(cx, fault, strcspn(fault, "\n")));
    }
}

static void put_source(ct_context *cx, ct_buffer *text, const char *name, const char *dir) {
    ct_buffer_print(cx, text, "    %s: %s\n", name, ct_is_plain_arg(dir) ? dir : ct_quote_string(cx, dir));
}

static void suggest_for(ct_context *cx, const ct_repo_table *listing, const ct_reached *reached,
                        struct suggestion *suggestion) {
    const char *canonical = reached->repo->canonical;
    const ct_repository *offline = ct_repository_plan_find(listing->offline, canonical);
    const ct_repository *passed_over = ct_map_get(&listing->offline->passed_over, canonical);
    bool is_sites = offline && offline->way == CT_BY_SITE;
    bool is_needed =
        ct_table_needs(listing, reached) || (is_sites && offline->is_rule_set && reached->is_loaded_by_packages);
    ct_list faults = is_sites ? ct_table_site_faults(cx, listing, offline) : (ct_list){0};
    ct_list_add_optional(cx, &faults, passed_over ? passed_over->fault : NULL);
    if (is_sites && !faults.count && (is_needed || offline->defines_values)) {
        ct_list_add(cx, &suggestion->site, offline->source);
        ct_list_extend(cx, &suggestion->site, offline->needs);
    } else if (is_needed && !(offline && offline->way == CT_BY_BAZELS_COPY)) {
        suggest_folder(cx, reached, faults, suggestion);
        suggestion->needs_auto |= reached->repo->kind == CT_MODULE && !listing->config->absent_auto;
    } else if (reached->is_late) {
        ct_list_add(cx, &suggestion->absent, name_in_settings(reached));
    } else {
        suggestion->needs_auto |=
            !listing->config->absent_auto && !ct_repository_plan_find(listing->configured, canonical);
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

const char *ct_repos_suggestion(ct_context *cx, const ct_repo_table *listing) {
    const ct_repo_config *config = listing->config;
    struct suggestion suggestion = {0};
    ct_table_rows rows = ct_table_rows_of(cx, listing);
    CT_EACH_ITEM(ct_table_row, row, rows) {
        if (ct_list_has(CT_LIST("nothing", "network", "absent"), row->way)) {
            suggest_for(cx, listing, row->reached, &suggestion);
        }
    }
    if (!suggestion.site.count && !suggestion.absent.count && !suggestion.sources.length && !suggestion.needs_auto) {
        return NULL;
    }
    ct_list_add_optional(cx, &suggestion.site, config->site_all && !config->site_prefixes.count ? "all" : NULL);
    ct_list_extend(cx, &suggestion.site, config->site_prefixes);
    ct_list_add_optional(cx, &suggestion.site, config->cuda ? "cuda" : NULL);
    ct_list_add_optional(cx, &suggestion.absent, config->absent_auto || suggestion.needs_auto ? "auto" : NULL);
    ct_buffer text = {0};
    ct_buffer_put(cx, &text, "repositories:\n");
    put_names(cx, &text, "site", config->site, suggestion.site);
    if (config->sources.count || suggestion.sources.length) {
        ct_buffer_put(cx, &text, "  sources:\n");
    }
    CT_EACH(source, config->sources) {
        put_source(cx, &text, ct_pair_name(cx, source), ct_table_shown_dir(cx, listing, ct_pair_value(source)));
    }
    ct_buffer_put(cx, &text, ct_buffer_text(suggestion.sources));
    put_names(cx, &text, "absent", config->absent, suggestion.absent);
    return text.data;
}
