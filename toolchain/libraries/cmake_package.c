#include "libraries/cmake_package.h"

#include <ctype.h>

#include "base/env.h"
#include "base/path.h"

#define PREFIX "_IMPORT_PREFIX"

struct target {
    const char *path; /* of the file that declares it */
    ct_list properties;
    const char *failure;
};

static const char *read_word(ct_context *cx, const char **at) {
    const char *start = *at, *end = start;
    if (*start != '"') {
        *at += strcspn(start, " \t\r\n()\"");
        return ct_copy(cx, start, (size_t)(*at - start));
    }
    for (end++; *end && *end != '"'; end++) {
        end += *end == '\\' && end[1];
    }
    *at = *end ? end + 1 : end;
    return ct_replace(cx, ct_replace(cx, ct_copy(cx, start + 1, (size_t)(end - start - 1)), "\\$", "$"), "\\\"", "\"");
}

/* The name of the next command and its arguments, or none at the end. */
static ct_list read_command(ct_context *cx, const char **at, bool *is_cut_short) {
    ct_list words = {0};
    for (size_t depth = 0; *(*at += strspn(*at, " \t\r\n"));) {
        if (ct_has_prefix(*at, "#[[")) {
            *at = strstr(*at, "]]") ? strstr(*at, "]]") + 2 : strchr(*at, '\0');
        } else if (**at == '#') {
            *at += strcspn(*at, "\n");
        } else if (**at == '(' || **at == ')') {
            depth += *(*at)++ == '(' ? 1 : depth ? -1 : 0;
            if (!depth && words.count) {
                return words;
            }
        } else {
            ct_list_add(cx, &words, read_word(cx, at));
        }
    }
    *is_cut_short = words.count;
    return (ct_list){0};
}

static const char *without_namespace(const char *name) { return strstr(name, "::") ? strrchr(name, ':') + 1 : name; }

static void set_properties(ct_context *cx, ct_cmake_package *package, ct_list words, const char *prefix) {
    struct target *target = ct_map_get(&package->by_name, without_namespace(words.items[1]));
    for (size_t i = 3; target && i + 1 < words.count; i += 2) {
        ct_list_add(cx, &target->properties,
                    CT_CONCAT(cx, words.items[i], "=", ct_replace(cx, words.items[i + 1], "${" PREFIX "}", prefix)));
    }
}

/* CMake itself writes no other change to how a target is used. One that is written by hand may depend on any condition.
 */
static void note_other_command(ct_context *cx, ct_cmake_package *package, const char *path, ct_list words) {
    const char *command = words.items[0];
    bool changes_use = ct_has_prefix(command, "target_");
    CT_EACH(word, words) {
        changes_use |=
            ct_equal(command, "set_property") &&
            ct_list_matches(CT_LIST("INTERFACE_COMPILE_[DO]*", "INTERFACE_LINK_*", "INTERFACE_INCLUDE_*"), word);
    }
    struct target *target =
        changes_use ? ct_map_get(&package->by_name, without_namespace(words.items[1 + (*command == 's')])) : NULL;
    if (target) {
        target->failure = ct_format(cx, "%s changes %s by %s, which only CMake can evaluate", path,
                                    words.items[1 + (*command == 's')], command);
    }
}

void ct_cmake_package_read(ct_context *cx, ct_cmake_package *package, const char *path, const char *text) {
    /* A file for one configuration takes the prefix from the one that includes it. */
    const char *prefix = package->prefix ? package->prefix : path;
    bool is_cut_short = false;
    for (ct_list words; (words = read_command(cx, &text, &is_cut_short)).count;) {
        const char *command = words.items[0], *subject = words.count > 2 ? words.items[1] : NULL;
        if (!subject) {
            continue;
        }
        if (ct_equal(command, "get_filename_component") && ct_equal(subject, PREFIX)) {
            prefix = package->prefix = ct_path_parent(cx, strstr(words.items[2], PREFIX) ? prefix : path);
        } else if (ct_equal(command, "set") && ct_equal(subject, PREFIX) && *words.items[2] == '/') {
            prefix = package->prefix = words.items[2];
        } else if (ct_equal(command, "set") && ct_equal(subject, "PACKAGE_VERSION") && !package->version) {
            package->version = isdigit((unsigned char)*words.items[2]) ? words.items[2] : NULL;
        } else if (ct_equal(command, "add_library") && ct_list_has(words, "IMPORTED") && !strchr(subject, '$') &&
                   !ct_map_get(&package->by_name, without_namespace(subject))) {
            struct target *target = CT_NEW(cx, struct target);
            target->path = path;
            ct_map_set(cx, &package->by_name, without_namespace(subject), target);
            ct_list_add(cx, &package->targets, without_namespace(subject));
            ct_list_add(cx, &target->properties, CT_CONCAT(cx, "TYPE=", words.items[2]));
        } else if (ct_equal(command, "set_target_properties")) {
            set_properties(cx, package, words, prefix);
        } else {
            note_other_command(cx, package, path, words);
        }
    }
    package->failure = is_cut_short ? CT_CONCAT(cx, path, " ends in the middle of a command") : package->failure;
}

/* The items of a property. $<LINK_ONLY:X> is X, since it is needed all the same. */
static ct_list items_of(ct_context *cx, const struct target *target, const char *property, ct_pc_file *file) {
    ct_list items = {0}, written = ct_list_split(cx, ct_env_get(target->properties, property), ";");
    CT_EACH(item, written) {
        const char *inner = ct_skip_prefix(item, "$<LINK_ONLY:");
        item = inner && *inner ? ct_copy(cx, inner, strlen(inner) - 1) : item;
        bool is_for_others = ct_list_matches(CT_LIST("$<$<CONFIG:Debug>:*>", "$<$<C*_COMPILER_ID:MSVC>:*>",
                                                     "$<$<PLATFORM_ID:Windows>:*>", "$<$<BOOL:>:*>"),
                                             item);
        if (strchr(item, '$') && !is_for_others) {
            file->failure =
                ct_format(cx, "%s has %s in %s, which only CMake can evaluate", target->path, item, property);
        }
        ct_list_add_optional(cx, &items, *item && !strchr(item, '$') ? item : NULL);
    }
    return items;
}

/* That of a release if there are several. */
static const char *location_of(const struct target *target) {
    const char *location = NULL;
    CT_EACH(property, target->properties) {
        if (ct_has_prefix(property, "IMPORTED_LOCATION") &&
            (!location || ct_has_prefix(property, "IMPORTED_LOCATION_REL"))) {
            location = ct_pair_value(property);
        }
    }
    return location;
}

static void add_link_item(ct_context *cx, const ct_cmake_package *package, const char *item, ct_pc_file *file) {
    const char *name = without_namespace(item);
    if (ct_equal(item, "Threads::Threads")) {
        ct_list_add(cx, &file->libs, "-pthread");
    } else if (ct_map_get(&package->by_name, name)) {
        CT_PUSH(cx, &file->public_needs, (ct_requirement){.name = CT_CONCAT(cx, package->name, "::", name)});
    } else if (name != item) {
        CT_PUSH(cx, &file->public_needs, (ct_requirement){.name = item});
    } else {
        ct_list_add(cx, &file->libs, strchr("/-", *item) ? item : CT_CONCAT(cx, "-l", item));
    }
}

ct_pc_file ct_cmake_package_target(ct_context *cx, const ct_cmake_package *package, const char *name) {
    const struct target *target = ct_map_get(&package->by_name, name);
    ct_pc_file file = {target->path, package->failure ? package->failure : target->failure,
                       .version = package->version};
    ct_list dirs = items_of(cx, target, "INTERFACE_INCLUDE_DIRECTORIES", &file);
    ct_list macros = items_of(cx, target, "INTERFACE_COMPILE_DEFINITIONS", &file);
    ct_list links = items_of(cx, target, "INTERFACE_LINK_LIBRARIES", &file);
    file.include_dir = ct_list_first(dirs);
    CT_EACH(dir, dirs) {
        ct_list_add(cx, &file.cflags, CT_CONCAT(cx, "-I", dir));
    }
    CT_EACH(macro, macros) {
        ct_list_add(cx, &file.cflags, ct_has_prefix(macro, "-D") ? macro : CT_CONCAT(cx, "-D", macro));
    }
    ct_list_extend(cx, &file.cflags, items_of(cx, target, "INTERFACE_COMPILE_OPTIONS", &file));
    const char *location = location_of(target);
    if (location && *location == '/') {
        ct_list_add(cx, &file.libs, ct_path_normalize(cx, location));
    } else if (!ct_list_has(target->properties, "TYPE=INTERFACE")) {
        file.failure = ct_format(cx, "%s does not say where the library %s is", target->path, name);
    }
    CT_EACH(item, links) {
        add_link_item(cx, package, item, &file);
    }
    ct_list_extend(cx, &file.libs, items_of(cx, target, "INTERFACE_LINK_OPTIONS", &file));
    return file;
}
