#include "repos/emit/cuda_tree.h"

#include <stdlib.h>

#include "base/env.h"
#include "base/file.h"
#include "base/notes.h"
#include "base/path.h"
#include "base/yaml_doc.h"
#include "libraries/library_version.h"

#define TOOLKIT "toolkit"

enum { HEADER_LIMIT = 16 * CT_MIB };

struct link_farm {
    ct_context *cx;
    ct_inputs *inputs;
    ct_yaml_doc data;
    ct_tree tree;
    ct_map sources;      /* of what the tree has so far */
    ct_map library_dirs; /* by name up to the first dot, so that no library has files from two installations */
};

struct version {
    long parts[3];
};

static ct_list field(const struct link_farm *farm, const char *part, const char *name) {
    const ct_yaml_entry *entry = ct_yaml_doc_find(&farm->data, CT_CONCAT(farm->cx, part, ".", name));
    return entry ? entry->values : (ct_list){0};
}

static const char *text_field(const struct link_farm *farm, const char *part, const char *name) {
    return ct_list_first(field(farm, part, name));
}

static ct_list part_names(const struct link_farm *farm) {
    ct_list names = {0};
    for (const ct_yaml_entry *entry = farm->data.first; entry; entry = entry->next) {
        ct_list_add_optional(farm->cx, &names, strchr(entry->key, '.') ? NULL : entry->key);
    }
    return names;
}

/* The toolkit has one macro, in which 12080 means 12.8.0. */
static struct version version_in(const struct link_farm *farm, const char *part, const char *header) {
    ct_context *cx = farm->cx;
    ct_list macros = field(farm, part, "macros");
    struct version version = {{-1}};
    ct_buffer text;
    bool is_read = ct_inputs_read(cx, farm->inputs, header, HEADER_LIMIT, &text);
    ct_list lines = ct_list_split(cx, is_read ? ct_buffer_text(text) : NULL, "\n");
    for (size_t i = 0; i < macros.count && i < CT_COUNT(version.parts); i++) {
        const char *value = ct_macro_value(cx, lines, macros.items[i]);
        version.parts[i] = value ? strtol(value, NULL, 10) : -1;
    }
    long first = version.parts[0];
    return macros.count == 1 && first > 0 ? (struct version){{first / 1000, first % 1000 / 10, 0}} : version;
}

static const char *full_text(ct_context *cx, struct version version) {
    return ct_format(cx, "%ld.%ld.%ld", version.parts[0], version.parts[1], version.parts[2]);
}

/* NULL if the part is not installed. */
static const char *version_header(const struct link_farm *farm, const char *part) {
    ct_context *cx = farm->cx;
    const char *name = ct_path_join(cx, "include", text_field(farm, part, "main.include"));
    const char *header = ct_map_get(&farm->sources, name), *beside = text_field(farm, part, "version_header");
    return header && beside ? ct_path_join(cx, ct_path_parent(cx, header), beside) : header;
}

static void add_link(struct link_farm *farm, const char *name, const char *source) {
    if (!ct_map_get(&farm->sources, name) && ct_inputs_exists(farm->cx, farm->inputs, source)) {
        ct_map_set(farm->cx, &farm->sources, name, source);
        ct_tree_add(farm->cx, &farm->tree, name, CT_SYMLINK, source);
    }
}

/* The rules demand the headers of each library that they see, and conda installs some only as others' dependencies. */
static bool lacks_headers(const struct link_farm *farm, const char *library) {
    const char *header = text_field(farm, TOOLKIT, CT_CONCAT(farm->cx, "headers.", library));
    return header && !ct_map_get(&farm->sources, ct_path_join(farm->cx, "include", header));
}

static bool takes_library(struct link_farm *farm, const char *dir, const char *name) {
    const char *library = ct_copy(farm->cx, name, strcspn(name, "."));
    if (lacks_headers(farm, library)) {
        return false;
    }
    if (!ct_map_get(&farm->library_dirs, library)) {
        ct_map_set(farm->cx, &farm->library_dirs, library, dir);
    }
    return ct_equal(ct_map_get(&farm->library_dirs, library), dir);
}

static void add_links(struct link_farm *farm, const char *folder, const char *dir, ct_list patterns) {
    ct_context *cx = farm->cx;
    ct_list names = ct_inputs_list(cx, farm->inputs, dir);
    CT_EACH(name, names) {
        if (ct_list_matches(patterns, name) && (!ct_equal(folder, "lib") || takes_library(farm, dir, name))) {
            add_link(farm, ct_path_join(cx, folder, name), ct_path_join(cx, dir, name));
        }
    }
}

/* NVIDIA's installer and conda both keep the toolkit's headers and libraries apart from all else. */
static bool is_toolkits_own(const struct link_farm *farm, const char *dir) {
    const char *real = ct_inputs_real(farm->cx, farm->inputs, dir);
    return real &&
           ct_list_matches(CT_LIST("*/targets/*-linux/include", "*/targets/*-linux/lib", "*/extras/CUPTI/*"), real);
}

/* Whether `dir` has another version of a part than the tree. Each part has one file in a folder that tells. */
static bool has_other_version(const struct link_farm *farm, const char *part, const char *folder, const char *dir) {
    ct_context *cx = farm->cx;
    const char *name = text_field(farm, part, CT_CONCAT(cx, "main.", folder));
    const char *ours = name ? ct_map_get(&farm->sources, ct_path_join(cx, folder, name)) : NULL;
    const char *theirs = ours ? ct_inputs_real(cx, farm->inputs, ct_path_join(cx, dir, name)) : NULL;
    if (!theirs || ct_inputs_same(cx, farm->inputs, ours, theirs)) {
        return false;
    }
    return !ct_equal(ct_inputs_digest(cx, farm->inputs, ours), ct_inputs_digest(cx, farm->inputs, theirs));
}

/* The toolkit comes in many packages. Any other part is one, and may have names as common as include/host. */
static bool may_have_part(const struct link_farm *farm, const char *part, const char *folder, const char *dir) {
    const char *header = ct_path_join(farm->cx, dir, text_field(farm, part, "main.include"));
    return ct_equal(part, TOOLKIT) || !ct_equal(folder, "include") || ct_inputs_exists(farm->cx, farm->inputs, header);
}

static void fill_folder(struct link_farm *farm, const char *folder, ct_list dirs) {
    ct_context *cx = farm->cx;
    ct_list parts = part_names(farm);
    bool is_lib = ct_equal(folder, "lib");
    CT_EACH(dir, dirs) {
        bool all_fit = true;
        CT_EACH(part, parts) {
            if (has_other_version(farm, part, folder, dir)) {
                all_fit = false;
                continue;
            }
            if (may_have_part(farm, part, folder, dir)) {
                add_links(farm, folder, dir, field(farm, part, folder));
            }
            if (is_lib) {
                add_links(farm, "lib/stubs", ct_path_join(cx, dir, "stubs"), field(farm, part, "stubs"));
            }
        }
        if (all_fit && is_toolkits_own(farm, dir)) {
            add_links(farm, folder, dir, CT_LIST(is_lib ? "lib*" : "*"));
        }
    }
}

/* The toolkit's folders, and then the site's. conda has CUDA's libraries in targets/ of each prefix. */
static ct_list candidate_dirs(const struct link_farm *farm, const ct_search_paths *paths, ct_list roots, ct_list leaves,
                              ct_list site_dirs) {
    ct_context *cx = farm->cx;
    const char *cpu = paths->toolset->machine->cpu;
    const char *target = ct_format(cx, "targets/%s-linux", ct_equal(cpu, "aarch64") ? "sbsa" : cpu);
    ct_list dirs = {0};
    CT_EACH(root, roots) {
        CT_EACH(leaf, leaves) {
            CT_ADD(cx, &dirs, CT_CONCAT(cx, root, "/", target, "/", leaf), ct_path_join(cx, root, leaf),
                   CT_CONCAT(cx, root, "/extras/CUPTI/", leaf));
        }
    }
    CT_EACH(dir, site_dirs) {
        CT_ADD(cx, &dirs, CT_CONCAT(cx, ct_path_parent(cx, dir), "/", target, "/", leaves.items[0]), dir);
    }
    return ct_list_unique(cx, dirs);
}

/* The folder that has the headers for the target, and the one that has nvcc. In a cross build they differ. */
static ct_list toolkit_roots(const struct link_farm *farm, const ct_compilers *compilers) {
    ct_context *cx = farm->cx;
    ct_list roots = {0};
    const char *path = compilers->cuda_path, *nvcc = ct_list_first(compilers->nvcc);
    ct_list_add_optional(cx, &roots, path);
    if (path && ct_equal(ct_path_name(ct_path_parent(cx, path)), "targets")) {
        ct_list_add(cx, &roots, ct_path_parent(cx, ct_path_parent(cx, path)));
    } else if (!path && nvcc) {
        ct_list_add(cx, &roots, ct_path_parent(cx, ct_path_parent(cx, nvcc)));
    }
    return roots;
}

static void require(const struct link_farm *farm, ct_list roots, const char *name) {
    if (!ct_map_get(&farm->sources, name)) {
        ct_fail(farm->cx, CT_BAD_INPUT,
                "repositories.site has cuda, which is not installed\n  %s\n"
                "  load CUDA's module, install cuda-nvcc and cuda-cudart-dev, or set cuda.path in crosstie.yaml",
                roots.count ? ct_format(farm->cx, "there is no %s in %s, nor in the site's folders", name,
                                        ct_list_join(farm->cx, roots, " or "))
                            : "there is no nvcc on PATH, and neither CUDA_HOME nor cuda.path names a folder");
    }
}

static void fill_tree(struct link_farm *farm, const ct_search_paths *paths) {
    ct_context *cx = farm->cx;
    ct_list roots = toolkit_roots(farm, &paths->toolset->compilers), program_dirs = {0};
    CT_EACH(root, roots) {
        ct_list_add(cx, &program_dirs, ct_path_join(cx, root, "bin"));
        add_link(farm, "nvvm", ct_path_join(cx, root, "nvvm"));
        add_link(farm, "nvml", ct_path_join(cx, root, "nvml"));
    }
    require(farm, roots, "nvvm");
    ct_list_extend(cx, &program_dirs, paths->program_dirs);
    const char *header = text_field(farm, TOOLKIT, "main.include"), *library = text_field(farm, TOOLKIT, "main.lib");
    fill_folder(farm, "bin", program_dirs);
    fill_folder(farm, "include", candidate_dirs(farm, paths, roots, CT_LIST("include"), paths->include_dirs));
    fill_folder(farm, "lib", candidate_dirs(farm, paths, roots, CT_LIST("lib", "lib64"), paths->library_dirs));
    require(farm, roots, "bin/nvcc");
    require(farm, roots, ct_path_join(cx, "include", header));
    require(farm, roots, ct_path_join(cx, "lib", library));
    if (!ct_map_get(&farm->sources, "nvml")) {
        ct_tree_add(cx, &farm->tree, "nvml/README", CT_TEXT_FILE, "The rules want this folder, and read nothing.\n");
    }
}

/* The rules read a minor version from the name libNAME.so.A.B.C, which NVIDIA's wheels lack. */
static void add_long_name(struct link_farm *farm, const char *library, const char *version) {
    const char *start = CT_CONCAT(farm->cx, "lib/", library, "."), *source = NULL;
    CT_EACH_ITEM(ct_item, item, farm->tree) {
        const char *numbers = ct_skip_prefix(item->path, start);
        if (numbers && strchr(numbers, '.')) {
            return;
        }
        source = numbers ? item->content : source;
    }
    if (source) {
        add_link(farm, CT_CONCAT(farm->cx, start, version), source);
    }
}

static void add_long_names(struct link_farm *farm) {
    ct_context *cx = farm->cx;
    ct_list parts = part_names(farm), signs = field(farm, TOOLKIT, "cupti_versions");
    CT_EACH(part, parts) {
        const char *header = version_header(farm, part);
        struct version version = header ? version_in(farm, part, header) : (struct version){{-1}};
        if (version.parts[0] > 0) {
            add_long_name(farm, text_field(farm, part, "main.lib"), full_text(cx, version));
        }
    }
    CT_EACH(sign, signs) {
        if (ct_map_get(&farm->sources, ct_path_join(cx, "include", ct_pair_name(cx, sign)))) {
            add_long_name(farm, "libcupti.so", ct_pair_value(sign));
        }
    }
}

/* Not an error, since a target may do without. A header gets a stand-in that fails when it is included. */
static void mark_missing_files(struct link_farm *farm) {
    ct_context *cx = farm->cx;
    ct_list wanted = field(farm, TOOLKIT, "wanted");
    CT_EACH(entry, wanted) {
        const char *name = ct_pair_name(cx, entry), *package = ct_pair_value(entry);
        if (ct_map_get(&farm->sources, name)) {
            continue;
        }
        if (ct_has_suffix(name, ".h")) {
            ct_tree_add(cx, &farm->tree, name, CT_TEXT_FILE,
                        ct_format(cx, "#error \"the site's CUDA has no %s; install conda's %s\"\n", name, package));
        } else {
            ct_note(cx,
                    "the site's CUDA has no %s\n  the rules expect it in every toolkit\n"
                    "  install conda's %s, or the whole toolkit",
                    name, package);
        }
    }
}

static void set_variables(ct_context *cx, ct_overrides *served, ct_list names, const char *value) {
    CT_EACH(name, names) {
        ct_list_add(cx, &served->forced_flags, CT_CONCAT(cx, "--repo_env=", name, "=", value));
    }
}

/* The rules read a version from the name libNAME.so.N. Without one they leave the library out, and say nothing. */
static void serve_part(const struct link_farm *farm, const char *part, const char *dir, ct_overrides *served) {
    ct_context *cx = farm->cx;
    const char *header = version_header(farm, part);
    if (!header) {
        return;
    }
    struct version version = version_in(farm, part, header);
    const long *parts = version.parts;
    if (parts[0] < 0 || parts[1] < 0 || parts[2] < 0) {
        ct_fail(cx, CT_BAD_INPUT, "cannot read a version from %s\n  it does not define %s\n  install it again", header,
                ct_list_join(cx, field(farm, part, "macros"), ", "));
    }
    const char *library = text_field(farm, part, "main.lib");
    /* Until CUDA 12 the runtime's name had two numbers. */
    const char *wanted = ct_format(cx, "lib/%s.%ld", library, parts[0]);
    if (!ct_map_get(&farm->sources, wanted) && !ct_map_get(&farm->sources, CT_CONCAT(cx, wanted, ".0"))) {
        const char *other = ct_map_get(&farm->library_dirs, ct_copy(cx, library, strcspn(library, ".")));
        ct_fail(cx, CT_BAD_INPUT,
                "%s has no library to go with it\n  it needs %s, which is not in %s\n"
                "  load one version of it, with both its headers and its libraries",
                header, ct_path_name(wanted), other ? other : "any of the site's library folders");
    }
    set_variables(cx, served, field(farm, part, "path_variables"), dir);
    set_variables(cx, served, field(farm, part, "version_variables"), full_text(cx, version));
    set_variables(cx, served, field(farm, part, "short_version_variables"),
                  ct_format(cx, "%ld.%ld", parts[0], parts[1]));
}

ct_overrides ct_cuda_serve(ct_context *cx, const ct_search_paths *paths, const char *data, const char *package_dir) {
    struct link_farm farm = {
        .cx = cx,
        .inputs = paths->inputs,
        .data = ct_yaml_doc_parse(cx, "cuda.yaml", (ct_buffer){(char *)data, .length = strlen(data)}, CT_FAILED),
        .tree = {.name = "cuda"},
    };
    fill_tree(&farm, paths);
    add_long_names(&farm);
    mark_missing_files(&farm);
    ct_overrides served = {0};
    const char *dir = ct_overrides_add_tree(cx, &served, package_dir, farm.tree);
    ct_list parts = part_names(&farm);
    CT_EACH(part, parts) {
        serve_part(&farm, part, dir, &served);
    }
    return served;
}
