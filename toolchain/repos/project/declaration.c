#include "repos/project/declaration.h"

#include <stdlib.h>

#include "bazel/queries.h"
#include "libraries/library_version.h"
#include "starlark/calls.h"

static bool is_url(const char *text) {
    ct_list starts = CT_LIST("https://", "http://", "ftp://", "file://", "git://", "ssh://", "git@");
    CT_EACH(start, starts) {
        if (ct_has_prefix(text, start)) {
            return true;
        }
    }
    return false;
}

/* Whatever the rule calls its attributes. */
static ct_list urls_of(ct_context *cx, const ct_starlark_call *call) {
    ct_list urls = {0};
    CT_EACH_ITEM(ct_argument, argument, *call) {
        CT_EACH(text, argument->texts) {
            ct_list_add_optional(cx, &urls, is_url(text) ? text : NULL);
        }
    }
    return urls;
}

/* With only a table of URLs, or the start of one, a rule chooses for itself and may choose none, as CUDA's do when
 * they have a local tree. Bazel says so if it does download. */
static bool names_a_download(const ct_starlark_call *call) {
    CT_EACH_ITEM(ct_argument, argument, *call) {
        CT_EACH(text, argument->texts) {
            if (argument->kind != CT_DICTIONARY && is_url(text) && !ct_has_suffix(text, "/")) {
                return true;
            }
        }
    }
    return ct_call_find(call, "urls") || ct_call_find(call, "url") || ct_call_find(call, "remote");
}

static const char *pinned_version(ct_context *cx, const ct_starlark_call *call, ct_list urls) {
    ct_list keywords = CT_LIST("version", "tag", "strip_prefix");
    CT_EACH(keyword, keywords) {
        const char *text = ct_call_string(call, keyword);
        if (text) {
            return ct_version_in(cx, text);
        }
    }
    const char *last_part = urls.count && !ct_call_find(call, "commit") ? strrchr(urls.items[0], '/') : NULL;
    return last_part ? ct_version_in(cx, last_part) : NULL;
}

static void add_links(ct_context *cx, ct_linked_files *links, ct_list pairs, bool label_is_first) {
    for (size_t i = 0; i + 1 < pairs.count; i += 2) {
        CT_PUSH(cx, links, (ct_linked_file){pairs.items[i + !label_is_first], pairs.items[i + label_is_first]});
    }
}

static void read_patches(ct_context *cx, ct_declaration *declaration, const ct_starlark_call *call) {
    /* Bazel's own rules strip nothing unless they are told to. Others take patches as git writes them. */
    declaration->patch_strip = ct_call_find(call, "patches") ? 0 : 1;
    ct_list keywords = CT_LIST("patches", "patch_file", "patch_files");
    CT_EACH(keyword, keywords) {
        ct_list labels = ct_call_texts(call, keyword);
        CT_EACH(label, labels) {
            ct_list_add_optional(cx, &declaration->patches, *label ? label : NULL);
        }
    }
    const char *strip = ct_list_first(ct_call_texts(call, "patch_strip"));
    ct_list options = ct_call_texts(call, "patch_args");
    for (size_t i = 0; i < options.count; i++) {
        if (ct_has_prefix(options.items[i], "-p")) {
            strip = options.items[i][2] ? options.items[i] + 2 : options.items[i + 1];
        }
    }
    if (strip) {
        declaration->patch_strip = (unsigned)strtoul(strip, NULL, 10);
    }
}

static void read_attributes(ct_context *cx, ct_declaration *declaration, const ct_starlark_call *call) {
    ct_list urls = urls_of(cx, call);
    declaration->downloads = names_a_download(call);
    if (declaration->downloads || ct_call_find(call, "version")) {
        declaration->pinned = pinned_version(cx, call, urls);
    }
    declaration->url = urls.count ? urls.items[urls.count - 1] : NULL;
    declaration->local_path = declaration->downloads ? NULL : ct_call_string(call, "path");
    declaration->strip_prefix = ct_call_string(call, "strip_prefix");
    declaration->build_file_content = ct_call_string(call, "build_file_content");
    add_links(cx, &declaration->links, ct_call_texts(call, "link_files"), true);
    add_links(cx, &declaration->links, ct_call_texts(call, "files"), false);
    add_links(cx, &declaration->system_links, ct_call_texts(call, "system_link_files"), true);
    const char *build_file = ct_list_first(ct_call_texts(call, "build_file"));
    if (build_file && *build_file) {
        CT_PUSH(cx, &declaration->links, (ct_linked_file){build_file, "BUILD.bazel"});
    }
    read_patches(cx, declaration, call);
    /* Patches first: their loss matters even where the site serves the library. */
    ct_list others = CT_LIST("patch_cmds", "remote_patches", "remote_file_urls", "add_prefix");
    CT_EACH(keyword, others) {
        const char *value = ct_list_first(ct_call_texts(call, keyword));
        if (value && *value && !declaration->unsupported) {
            declaration->unsupported = keyword;
        }
    }
}

/* NULL if the name is taken. */
static ct_declaration *add(ct_context *cx, ct_declarations *all, const ct_starlark_call *call) {
    const char *name = ct_call_string(call, "name");
    if (!name || ct_map_get(&all->by_name, name)) {
        return NULL;
    }
    ct_declaration *declaration = CT_NEW(cx, ct_declaration);
    declaration->name = name;
    read_attributes(cx, declaration, call);
    ct_map_set(cx, &all->by_name, name, declaration);
    ct_list_add(cx, &all->names, name);
    return declaration;
}

void ct_declarations_add_query(ct_context *cx, ct_declarations *all, const char *text) {
    ct_query_rules rules = ct_query_build_rules(cx, text);
    CT_EACH_ITEM(ct_query_rule, rule, rules) {
        ct_declaration *declaration = ct_equal(rule->call.function, "bind") ? NULL : add(cx, all, &rule->call);
        if (declaration) {
            declaration->is_bazels_own = ct_has_prefix(rule->location, "/DEFAULT.WORKSPACE");
        }
    }
}

static void add_module(ct_context *cx, ct_declarations *all, const ct_starlark_call *call) {
    ct_declaration *declaration = add(cx, all, call);
    const char *alias = ct_call_string(call, "repo_name");
    if (declaration) {
        declaration->is_module = true;
    }
    if (declaration && alias) {
        ct_map_set(cx, &all->by_name, alias, declaration);
    }
}

void ct_declarations_add_modules(ct_context *cx, ct_declarations *all, const char *text) {
    ct_starlark_calls calls = ct_starlark_read(cx, text, (ct_list){0}).calls;
    ct_list repository_rules = {0};
    CT_EACH_ITEM(ct_starlark_call, call, calls) {
        if (ct_equal(call->function, "bazel_dep")) {
            add_module(cx, all, call);
        } else if (ct_equal(call->function, "use_repo_rule")) {
            ct_list_add_optional(cx, &repository_rules, call->assigned_to);
        } else if (ct_list_has(repository_rules, call->function)) {
            add(cx, all, call);
        }
    }
    CT_EACH_ITEM(ct_starlark_call, call, calls) {
        const char *name = ct_has_suffix(call->function, "_override") ? ct_call_string(call, "module_name") : NULL;
        ct_declaration *declaration = name ? ct_map_get(&all->by_name, name) : NULL;
        if (name && !declaration) {
            declaration = CT_NEW(cx, ct_declaration);
            *declaration = (ct_declaration){.name = name, .is_module = true};
            ct_map_set(cx, &all->by_name, name, declaration);
            ct_list_add(cx, &all->names, name);
        }
        if (declaration) {
            read_attributes(cx, declaration, call);
            /* A registry may be named here, and Bazel says by itself whether it can be reached. */
            declaration->downloads &= !ct_has_suffix(call->function, "_version_override");
        }
    }
}

void ct_declarations_add_text(ct_context *cx, ct_declarations *all, const char *text, bool downloads) {
    ct_starlark_calls calls = ct_starlark_read(cx, text, (ct_list){0}).calls;
    CT_EACH_ITEM(ct_starlark_call, call, calls) {
        if (ct_equal(call->function, "workspace") || ct_equal(call->function, "module")) {
            ct_list_add_optional(cx, &all->own_names, ct_call_string(call, "name"));
            ct_list_add_optional(cx, &all->own_names, ct_call_string(call, "repo_name"));
        } else if (downloads && (ct_call_find(call, "urls") || ct_call_find(call, "url") ||
                                 ct_call_find(call, "remote") || ct_has_suffix(call->function, "local_repository"))) {
            add(cx, all, call);
        }
    }
}

const ct_declaration *ct_declaration_of(const ct_declarations *all, const char *name) {
    return ct_map_get(&all->by_name, name);
}
