#include "libraries/match.h"

#include <stdlib.h>

#include "base/file.h"
#include "base/path.h"
#include "cc/linker_args.h"
#include "libraries/library_version.h"
#include "libraries/own_headers.h"
#include "libraries/packages.h"

/* A module's `hdrs` often has its private headers too, which nobody installs. */
enum { MOST_HEADERS_FOR_ONE_INSTALLED = 4 };

/* One package, or else one library, or neither for only headers. */
struct part {
    const char *package, *library;
};

struct match {
    ct_context *cx;
    const ct_search_paths *paths;
    const ct_match_request *request;
    ct_recipe *recipe;
    struct part main;
    const char *key; /* that the main part was found by */
    ct_installation installation;
    ct_list family, include_dirs;
    bool has_libraries, lacks_code, has_open_defines;
};

static const char *without_decoration(ct_context *cx, const char *name) {
    ct_list ends = CT_LIST("_archive", "_git", "_src", "_lib");
    CT_EACH(end, ends) {
        name = ct_has_suffix(name, end) ? ct_copy(cx, name, strlen(name) - strlen(end)) : name;
    }
    /* Like com_github_owner_NAME, com_google_NAME and org_NAME. */
    int words = ct_list_matches(CT_LIST("com_github_*_*", "com_gitlab_*_*"), name) ? 3
                : ct_list_matches(CT_LIST("com_*_*", "io_*_*"), name)
                    ? 2
                    : ct_list_matches(CT_LIST("org_*", "net_*", "com_*", "io_*"), name);
    for (; words; words--) {
        name = strchr(name, '_') + 1;
    }
    return name;
}

/* The name in https://HOST/OWNER/NAME/archive/..., or else that of the file up to its version. */
static const char *name_in_url(ct_context *cx, const char *url) {
    ct_list parts = ct_list_split(cx, url, "/");
    if (parts.count > 4 && ct_list_has(CT_LIST("archive", "releases", "-"), parts.items[4])) {
        return parts.items[3];
    }
    const char *file = parts.count ? parts.items[parts.count - 1] : "", *version = ct_version_in(cx, file);
    return ct_copy(cx, file, version ? (size_t)(strstr(file, version) - file) : strcspn(file, "."));
}

ct_list ct_match_keys(ct_context *cx, const ct_match_request *request) {
    ct_list names = ct_list_copy(cx, CT_LIST(request->name, without_decoration(cx, request->name))), keys = {0};
    ct_list_add_optional(cx, &names, request->alias ? without_decoration(cx, request->alias) : NULL);
    ct_list_add_optional(cx, &names, request->url ? name_in_url(cx, request->url) : NULL);
    CT_EACH(name, names) {
        const char *key = ct_name_key(cx, name);
        ct_list_add_optional(cx, &keys, strlen(key) > 1 ? key : NULL);
    }
    return ct_list_unique(cx, keys);
}

static const char *library_called(const struct match *match, ct_list dirs, const char *key) {
    ct_context *cx = match->cx;
    CT_EACH(dir, dirs) {
        const char *name = ct_map_get(ct_libraries_in(cx, match->paths, dir), key);
        if (name && !ct_is_runtime_library(name)) {
            return name;
        }
    }
    return NULL;
}

static const char *headers_called(const struct match *match, const char *name) {
    ct_list endings = CT_LIST("", ".h", ".hpp");
    CT_EACH(ending, endings) {
        const char *entry = CT_CONCAT(match->cx, name, ending);
        if (ct_dirs_find(match->cx, match->paths->inputs, match->paths->include_dirs, entry)) {
            return entry;
        }
    }
    return NULL;
}

static const char *name_of(const char *label) { return strchr(label, ':') + 1; }

/* A package is surer than a library, and the repository's name is surer than a target's. */
static bool find_main(struct match *match) {
    ct_context *cx = match->cx;
    ct_list keys = ct_match_keys(cx, match->request);
    CT_EACH(label, match->request->labels) {
        ct_list_add_optional(cx, &keys, ct_has_prefix(label, "//:") ? ct_name_key(cx, name_of(label)) : NULL);
    }
    for (size_t i = 0; i < 2 * keys.count; i++) {
        match->key = keys.items[i < keys.count ? i : i - keys.count];
        match->main = i < keys.count
                          ? (struct part){.package = ct_package_called(cx, match->paths, match->key)}
                          : (struct part){.library = library_called(match, match->paths->library_dirs, match->key)};
        if (match->main.package || match->main.library) {
            return true;
        }
    }
    match->key = ct_name_key(cx, match->request->name);
    ct_list_add_optional(cx, &match->recipe->headers, headers_called(match, match->request->name));
    return match->recipe->headers.count;
}

static const ct_pc_file *file_of(const struct match *match, const char *package) {
    return ct_package_find(match->cx, match->paths, match->paths->pc_dirs, package);
}

static const char *own_name(const char *package) { return strchr(package, ':') ? strrchr(package, ':') + 1 : package; }

/* Returns the names that its headers may have. */
static ct_list read_family(struct match *match) {
    ct_context *cx = match->cx;
    ct_list names = ct_list_copy(cx, CT_LIST(match->key, without_decoration(cx, match->request->name)));
    match->family = match->main.package ? ct_package_family(cx, match->paths, match->main.package) : (ct_list){0};
    match->has_libraries = match->main.library;
    CT_EACH(package, match->family) {
        const ct_pc_file *file = file_of(match, package);
        ct_list_add(cx, &names, own_name(package));
        ct_list_extend(cx, &match->include_dirs, ct_pc_dirs_of(cx, file->cflags, CT_LIST("-I", "-isystem")));
        CT_EACH(flag, file->libs) {
            const char *name = ct_skip_prefix(flag, "-l");
            match->has_libraries |= name ? !ct_is_runtime_library(name) : *flag == '/';
        }
    }
    ct_list_add_optional(cx, &match->include_dirs, match->installation.include_dir);
    ct_list_extend(cx, &match->include_dirs, match->main.package ? (ct_list){0} : match->paths->include_dirs);
    match->include_dirs = ct_list_unique(cx, match->include_dirs);
    return names;
}

/* The spelling under which a header of the real source is installed, or NULL. */
static const char *installed_as(const struct match *match, ct_list dirs, const char *header) {
    ct_list spellings = ct_list_split(match->cx, header, "\n");
    CT_EACH(spelling, spellings) {
        if (ct_dirs_find(match->cx, match->paths->inputs, dirs, spelling)) {
            return spelling;
        }
    }
    return NULL;
}

static size_t count_installed(const struct match *match, const ct_outline_target *target) {
    size_t count = 0;
    CT_EACH(header, target->headers) {
        count += installed_as(match, match->include_dirs, header) != NULL;
    }
    return count;
}

static bool is_installed(void *match, const ct_outline_target *target) {
    size_t count = count_installed(match, target);
    return count && count * MOST_HEADERS_FOR_ONE_INSTALLED >= target->headers.count;
}

/* A package or library of a target's name is this library's only if the names or the versions agree. */
static struct part part_called(const struct match *match, const char *name, bool is_vouched_for) {
    ct_context *cx = match->cx;
    const char *own = ct_name_key(cx, name), *stem = ct_name_stem(cx, match->key);
    ct_list keys = CT_LIST(CT_CONCAT(cx, match->key, own), own);
    CT_EACH(key, keys) {
        bool is_related =
            is_vouched_for || ct_has_prefix(key, stem) ||
            (strlen(match->request->name) > 2 && ct_has_prefix(key, ct_name_stem(cx, match->request->name)));
        CT_EACH(package, match->family) {
            if (ct_equal(ct_name_key(cx, own_name(package)), key)) {
                return (struct part){.package = package};
            }
        }
        const char *package = ct_package_called(cx, match->paths, key);
        const ct_pc_file *file = package ? file_of(match, package) : NULL;
        if (file && match->main.package && !strchr(package, ':') &&
            ct_package_find(cx, match->paths, match->installation.pc_dirs, package) == file &&
            ct_equal(file->version, file_of(match, match->main.package)->version)) {
            return (struct part){.package = package};
        }
        ct_list dirs = match->installation.prefix ? match->installation.library_dirs : match->paths->library_dirs;
        if (is_related && library_called(match, dirs, key)) {
            return (struct part){.library = library_called(match, dirs, key)};
        }
    }
    return (struct part){0};
}

static void add_part(struct match *match, const char *label, struct part part) {
    ct_recipe_target target = {.label = label};
    ct_list_add_optional(match->cx, &target.pkg_config, part.package);
    ct_list_add_optional(match->cx, &target.libraries, part.library);
    CT_PUSH(match->cx, &match->recipe->targets, target);
}

static bool is_main_name(const struct match *match, const char *name) {
    ct_context *cx = match->cx;
    const char *key = ct_name_key(cx, name);
    ct_list words = ct_list_split(cx, match->request->name, "_-");
    return ct_equal(key, match->key) || ct_list_has(ct_match_keys(cx, match->request), key) ||
           ct_equal(name, words.count ? words.items[words.count - 1] : NULL);
}

static bool has_header_for(const struct match *match, const char *name) {
    const char *dir = match->installation.include_dir;
    if (dir && ct_headers_have(match->cx, match->paths->inputs, dir, match->recipe->headers, name)) {
        return true;
    }
    CT_EACH(other, match->include_dirs) {
        if (!ct_equal(ct_path_name(other), "include") && match->main.package &&
            ct_headers_have(match->cx, match->paths->inputs, other, CT_LIST("."), name)) {
            return true;
        }
    }
    return false;
}

/* Adds nothing for a label that nothing shows to be installed. */
static void add_target(struct match *match, const char *label) {
    ct_context *cx = match->cx;
    const char *name = name_of(label), *first = match->recipe->targets.items[0].label;
    const ct_outline_target *real = ct_outline_find(&match->request->outline, label);
    bool is_known = real && real->headers.count, is_vouched_for = is_known && is_installed(match, real);
    if ((match->request->outline.count && !real) || (real && real->is_for_tests) || (is_known && !is_vouched_for)) {
        return;
    }
    bool is_main = is_main_name(match, name);
    struct part part = is_main ? (struct part){0} : part_called(match, name, is_vouched_for);
    bool is_part = part.package || part.library;
    if (!is_main && !is_part && !is_vouched_for && !has_header_for(match, name)) {
        return;
    }
    /* Without a package, nothing says that its code has moved into its headers. */
    if (real && real->has_sources && !is_part && !match->has_libraries && !match->main.package) {
        return;
    }
    /* Only a library that the target links itself is kept from --as-needed. */
    part = real && real->is_always_linked && !is_part ? match->main : part;
    if (real && ct_list_has(match->request->labels, label)) {
        ct_list_extend(cx, &match->recipe->real_needs, ct_outline_needs(cx, &match->request->outline, real));
        match->lacks_code |= real->has_sources && !match->has_libraries;
        match->has_open_defines |= real->has_open_defines;
    }
    add_part(match, label, part);
    ct_recipe_target *target = &match->recipe->targets.items[match->recipe->targets.count - 1];
    ct_list_add_optional(cx, &target->deps, part.package ? NULL : first);
    /* Its code may be in any of the library's parts. */
    for (size_t i = 1; !is_main && !is_part && (!real || real->has_sources) && i < match->family.count; i++) {
        ct_list_add_optional(cx, &target->deps,
                             file_of(match, match->family.items[i])->failure ? NULL
                                                                             : match->recipe->targets.items[i].label);
    }
    /* Those of a compiled library may not suit one that is installed as headers alone. */
    if (real && (match->has_libraries || !real->has_sources)) {
        target->defines = ct_outline_defines(cx, &match->request->outline, real, is_installed, match);
        target->is_always_linked = real->is_always_linked;
    }
}

static void find_own_headers(struct match *match, ct_list names) {
    ct_context *cx = match->cx;
    const char *dir = match->installation.include_dir;
    if (!dir) {
        return;
    }
    ct_list entries = ct_headers_named(cx, match->paths->inputs, dir, names), real = {0};
    CT_EACH_ITEM(ct_outline_target, target, match->request->outline) {
        for (size_t i = 0; i < target->headers.count && !target->is_for_tests; i++) {
            const char *spelling = installed_as(match, CT_LIST(dir), target->headers.items[i]);
            ct_list_add_optional(cx, &real, spelling ? ct_copy(cx, spelling, strcspn(spelling, "/")) : NULL);
        }
    }
    /* The compiler finds all else in a folder that it searches. */
    if (!ct_dirs_have(cx, match->paths->inputs, match->paths->include_dirs, dir)) {
        ct_list_extend(cx, &entries, real);
        entries = ct_headers_with_included(cx, match->paths->inputs, dir, ct_list_unique(cx, entries));
    }
    ct_list_extend(cx, &match->recipe->headers, entries);
    match->recipe->headers = ct_list_unique(cx, match->recipe->headers);
}

static const char *place_of_main(const struct match *match) {
    if (match->main.package) {
        return strchr(match->main.package, ':') ? CT_CONCAT(match->cx, "CMake's ", match->main.package)
                                                : CT_CONCAT(match->cx, match->main.package, ".pc");
    }
    return match->main.library ? CT_CONCAT(match->cx, "lib", match->main.library) : match->recipe->headers.items[0];
}

/* A small library's one header may have the name of another's. */
static bool declares_the_same(const struct match *match, const ct_outline_target *real) {
    ct_context *cx = match->cx;
    ct_buffer text = {0}, each;
    CT_EACH(header, real->headers) {
        const char *spelling = text.length < CT_MIB ? installed_as(match, match->include_dirs, header) : NULL;
        const char *path = spelling ? ct_dirs_find(cx, match->paths->inputs, match->include_dirs, spelling) : NULL;
        if (path && ct_inputs_read(cx, match->paths->inputs, path, 16 * CT_MIB, &each)) {
            ct_buffer_put(cx, &text, ct_buffer_text(each));
        }
    }
    size_t count = 0;
    CT_EACH(name, real->functions) {
        count += strstr(ct_buffer_text(text), CT_CONCAT(cx, name, "(")) ||
                 strstr(ct_buffer_text(text), CT_CONCAT(cx, name, " ("));
    }
    return 2 * count >= real->functions.count;
}

/* The labels that are asked for tell whether it is the same library. With none, all of them do. */
static void compare_headers(struct match *match, const char *version) {
    ct_context *cx = match->cx;
    const ct_match_request *request = match->request;
    const char *missing = NULL;
    bool is_same = false, is_unlike = false;
    enum ct_order order = ct_version_compare(version, request->pinned, 0);
    bool has_same_major = version && request->pinned && order != CT_INCOMPARABLE &&
                          strtoul(version, NULL, 10) == strtoul(request->pinned, NULL, 10);
    CT_EACH_ITEM(ct_outline_target, each, request->outline) {
        const ct_outline_target *real = ct_outline_find(&request->outline, each->label);
        if (real && real->headers.count && !real->is_for_tests &&
            (ct_list_has(request->labels, each->label) || !request->labels.count)) {
            is_same |= is_installed(match, real);
            is_unlike |= !has_same_major && request->labels.count && !declares_the_same(match, real);
            missing = ct_copy(cx, real->headers.items[0], strcspn(real->headers.items[0], "\n"));
        }
    }
    const char *place = place_of_main(match);
    match->recipe->match = CT_CONCAT(cx, place, is_same ? " and its headers" : " by name");
    if (missing && !is_same) {
        match->recipe->mismatch =
            ct_format(cx,
                      "the site's %s is not the library of @%s\n  there is no %s in %s\n"
                      "  install its headers, or serve @%s in another way",
                      place, request->name, missing, ct_list_join(cx, match->include_dirs, ", "), request->name);
    }
    bool has_same_name =
        match->main.package && ct_list_has(ct_match_keys(cx, request), ct_name_key(cx, own_name(match->main.package)));
    bool is_close = has_same_major || (order != CT_INCOMPARABLE && is_same);
    if (match->lacks_code) {
        match->recipe->doubt = ct_format(
            cx,
            "the site's %s has only headers\n  the pinned @%s has compiled code too\n  if the headers are enough, add %s to repositories.site",
            place, request->name, request->name);
    } else if (match->has_open_defines) {
        match->recipe->doubt = ct_format(
            cx,
            "the pinned @%s has `defines` that depend on the build's flags\n  the site's %s comes without them\n  if the build needs none of them, add %s to repositories.site",
            request->name, place, request->name);
    } else if (order != CT_OLDER && (is_unlike || (!is_close && !(has_same_name && version)))) {
        match->recipe->doubt = ct_format(
            cx,
            "the site's %s may not be the @%s that the project pins\n  its version is %s, and the pin's is %s\n"
            "  if it is, add %s to repositories.site",
            place, request->name, version ? version : "unknown", request->pinned ? request->pinned : "unknown",
            request->name);
    }
}

ct_recipe *ct_match_library(ct_context *cx, ct_site_search *search, const ct_match_request *request) {
    ct_recipe *recipe = CT_NEW(cx, ct_recipe);
    struct match match = {cx, &search->paths[CT_TARGET], request, .recipe = recipe};
    if (!find_main(&match)) {
        return NULL;
    }
    recipe->name = request->name;
    recipe->repositories = ct_list_copy(cx, CT_LIST(request->name));
    recipe->package = recipe->version.pkg_config = match.main.package;
    add_part(&match, "//:crosstie.0", match.main);
    match.installation = ct_installation_find(cx, match.paths, recipe);
    find_own_headers(&match, read_family(&match));
    for (size_t i = 1; i < match.family.count; i++) {
        add_part(&match, ct_format(cx, "//:crosstie.%zu", i), (struct part){.package = match.family.items[i]});
    }
    ct_list labels = ct_list_copy(cx, request->labels);
    CT_EACH_ITEM(ct_outline_target, target, request->outline) {
        ct_list_add(cx, &labels, target->label);
    }
    ct_list_add(cx, &labels, CT_CONCAT(cx, "//:", request->name));
    labels = ct_list_unique(cx, labels);
    CT_EACH(label, labels) {
        add_target(&match, label);
    }
    compare_headers(&match, match.main.package ? file_of(&match, match.main.package)->version : NULL);
    return recipe;
}
