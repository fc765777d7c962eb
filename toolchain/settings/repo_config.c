#include "settings/repo_config.h"

#include "base/env.h"
#include "base/quote.h"
#include "settings/config_file.h"

static ct_list read_sources(ct_context *cx, ct_inputs *inputs, const ct_yaml_doc *file) {
    ct_list sources = {0};
    for (const ct_yaml_entry *entry = file->first; entry; entry = entry->next) {
        const char *name = ct_skip_prefix(entry->key, CT_SOURCES_PREFIX), *dir = ct_list_first(entry->values);
        if (!name) {
            continue;
        }
        if (!dir || !ct_inputs_is_dir(cx, inputs, dir)) {
            bool exists = dir && ct_inputs_exists(cx, inputs, dir);
            ct_fail(cx, CT_BAD_INPUT, "%s:%zu: %s is %s\n  %s\n  unpack the repository's files, and name their folder",
                    file->path, entry->line, entry->key, dir ? dir : "empty",
                    exists ? "that is not a folder" : "there is no such folder");
        }
        ct_list_add(cx, &sources, CT_CONCAT(cx, name + strspn(name, "@"), "=", dir));
    }
    ct_list_sort(sources);
    return sources;
}

static ct_list read_site(ct_context *cx, ct_inputs *inputs, const ct_settings *settings) {
    const ct_key *key = &ct_keys[CT_KEY_SITE];
    ct_list site = ct_settings_gather(cx, settings, CT_TARGET_SCOPE, CT_KEY_SITE);
    const char *variable = ct_env_get(settings->env, key->variable);
    if (variable) {
        ct_list_extend(cx, &site,
                       ct_value_parse(cx, inputs, key->type, variable, (ct_value_place){key->variable, "/"}));
    }
    return ct_list_sorted_set(cx, site);
}

ct_repo_config ct_repo_config_read(ct_context *cx, ct_inputs *inputs, const ct_settings *settings) {
    ct_list site = read_site(cx, inputs, settings), names = {0}, prefixes = {0};
    CT_EACH(item, site) {
        if (*item == '/' && !ct_inputs_is_dir(cx, inputs, item)) {
            ct_fail(cx, CT_BAD_INPUT,
                    "repositories.site has %s\n  there is no such folder\n"
                    "  name a library, or a prefix with no space or comma in its path",
                    item);
        }
        ct_list_add(cx, *item == '/' ? &prefixes : &names, item);
    }
    ct_list absent = ct_settings_gather(cx, settings, CT_TARGET_SCOPE, CT_KEY_ABSENT);
    if (absent.count == 1 && ct_list_has(CT_LIST("all", "true", "yes", "on", "Auto", "AUTO"), absent.items[0])) {
        ct_fail(cx, CT_BAD_INPUT, "repositories.absent is %s\n  it takes names of repositories, or auto\n  write auto",
                absent.items[0]);
    }
    ct_list_sort(absent);
    return (ct_repo_config){
        .site = ct_list_without(cx, ct_list_without(cx, names, "all"), "cuda"),
        .site_all = ct_list_has(site, "all") || prefixes.count,
        .site_prefixes = ct_list_has(site, "all") ? (ct_list){0} : prefixes,
        .cuda = ct_list_has(site, "cuda"),
        .sources = read_sources(cx, inputs, &settings->file),
        .absent = ct_list_without(cx, absent, "auto"),
        .absent_auto = ct_list_has(absent, "auto"),
        .recipes = ct_settings_gather(cx, settings, CT_TARGET_SCOPE, CT_KEY_RECIPES),
        .statics = ct_settings_gather(cx, settings, CT_TARGET_SCOPE, CT_KEY_STATIC),
        .waived = ct_settings_gather(cx, settings, CT_TARGET_SCOPE, CT_KEY_WAIVE),
        .skipped_patches = ct_settings_gather(cx, settings, CT_TARGET_SCOPE, CT_KEY_SKIP_PATCHES),
    };
}

bool ct_repo_config_serves(const ct_repo_config *config) {
    return config->site.count || config->site_all || config->sources.count || config->absent.count ||
           config->absent_auto;
}

ct_repo_config ct_repo_config_offline(ct_repo_config config) {
    config.site_suggested = config.absent_auto = true;
    return config;
}

const char *ct_repo_config_text(ct_context *cx, const ct_repo_config *config) {
    return ct_format(cx, "%d %d %d\n%s\n%s\n%s\n%s\n%s\n%s", config->site_all, config->site_suggested,
                     config->absent_auto, ct_quote_command(cx, config->site_prefixes),
                     ct_quote_command(cx, config->site), ct_quote_command(cx, config->sources),
                     ct_quote_command(cx, config->absent), ct_quote_command(cx, config->waived),
                     ct_quote_command(cx, config->skipped_patches));
}
