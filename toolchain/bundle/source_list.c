#include "bundle/source_list.h"

#include "base/env.h"
#include "base/notes.h"
#include "base/path.h"
#include "base/process.h"
#include "bazel/url.h"

#define FILES "bundle/" CT_BUNDLE_FILES

/* With only these, a URL is the same text to YAML, Jinja, Python and Nix, and between quotes to a shell. */
#define PLAIN_MARKS "-._~:/?[]@!&*+,;=%#"

static ct_list urls_of(ct_context *cx, const ct_bundle_file *file) {
    ct_list all = ct_list_copy(cx, file->urls), urls = {0};
    ct_list_extend(cx, &all, file->registry_urls);
    ct_list_extend(cx, &all, file->unpinned_urls);
    CT_EACH(url, all) {
        ct_list_add_optional(cx, &urls, strstr(url, "<hidden>") ? NULL : ct_url_encode(cx, url, PLAIN_MARKS));
    }
    return ct_list_unique(cx, urls);
}

ct_list ct_source_names(ct_context *cx, const ct_bundle_manifest *manifest) {
    ct_list names = {0};
    CT_EACH_ITEM(ct_bundle_file, file, manifest->files) {
        ct_list_add_optional(cx, &names, urls_of(cx, file).count ? file->name : NULL);
    }
    return names;
}

void ct_source_note_unlisted(ct_context *cx, const ct_bundle_manifest *manifest) {
    CT_EACH_ITEM(ct_bundle_file, file, manifest->files) {
        if (!urls_of(cx, file).count) {
            ct_note(cx,
                    "the list lacks " CT_BUNDLE_FILES "/%s, which has no URL without a credential\n  %s\n"
                    "  add --pack bundle.tar, which then holds that file",
                    file->name, ct_bundle_origin(cx, file->repositories, file->urls));
        }
    }
}

ct_map ct_source_checksums(ct_context *cx, const char *dir, const ct_bundle_manifest *manifest, ct_list env) {
    ct_map checksums = {0};
    ct_list dirs = ct_env_dirs(cx, env, "PATH");
    const char *sha256sum = ct_path_find_program(cx, dirs, "sha256sum"),
               *shasum = ct_path_find_program(cx, dirs, "shasum");
    CT_EACH_ITEM(ct_bundle_file, file, manifest->files) {
        if (ct_has_prefix(file->name, "sha256-")) {
            continue;
        }
        ct_process process = {.command =
                                  sha256sum ? CT_LIST(sha256sum) : CT_LIST(shasum ? shasum : "shasum", "-a", "256"),
                              .env = env,
                              .capture = CT_CAPTURE_APART,
                              .input = CT_CONCAT(cx, dir, "/" CT_BUNDLE_FILES "/", file->name)};
        if (!ct_process_run(cx, &process)) {
            ct_fail(cx, CT_FAILED, "cannot find the SHA-256 of %s\n  %s\n  put sha256sum or shasum on PATH",
                    process.input, ct_process_failure(cx, &process));
        }
        ct_map_set(cx, &checksums, file->name, ct_copy(cx, process.output, strcspn(process.output, " ")));
    }
    return checksums;
}

static const char *sha256_of(const ct_bundle_file *file, const ct_map *checksums) {
    return ct_has_prefix(file->name, "sha256-") ? file->name + strlen("sha256-") : ct_map_get(checksums, file->name);
}

typedef struct {
    const char *name, *sha256;
    ct_list urls; /* one at least */
} source;

typedef struct {
    source *items;
    size_t count, capacity;
} sources;

static const char *for_conda(ct_context *cx, sources all) {
    ct_buffer text = {0};
    ct_buffer_put(cx, &text, "  - path: bundle.tar\n    target_directory: bundle\n");
    CT_EACH_ITEM(source, file, all) {
        /* With a file name, rattler-build leaves an archive packed. */
        ct_buffer_print(cx, &text,
                        "  - url:\n      - \"%s\"\n    sha256: \"%s\"\n    file_name: %s\n    target_directory: " FILES
                        "\n",
                        ct_list_join(cx, file->urls, "\"\n      - \""), file->sha256, file->name);
    }
    return text.data;
}

/* EasyBuild takes one name for a file, and the folders that may have it. */
static void put_easybuild_source(ct_context *cx, ct_buffer *text, const source *file) {
    const char *name = ct_path_name(file->urls.items[0]);
    ct_list folders = {0};
    CT_EACH(url, file->urls) {
        if (ct_equal(ct_path_name(url), name)) {
            ct_list_add(cx, &folders, ct_format(cx, "'%.*s'", (int)(strlen(url) - strlen(name)), url));
        }
    }
    ct_buffer_print(cx, text,
                    "    {\n        'source_urls': [%s],\n        'download_filename': '%s',\n"
                    "        'filename': '%s',\n        'extract_cmd': 'mkdir -p " FILES " && cp %%s " FILES
                    "',\n    },\n",
                    ct_list_join(cx, folders, ", "), name, file->name);
}

static const char *for_easybuild(ct_context *cx, sources all) {
    ct_buffer entries = {0}, hashes = {0};
    CT_EACH_ITEM(source, file, all) {
        put_easybuild_source(cx, &entries, file);
        ct_buffer_print(cx, &hashes, "    '%s',\n", file->sha256);
    }
    return CT_CONCAT(cx, "sources += [\n", ct_buffer_text(entries), "]\nchecksums += [\n", ct_buffer_text(hashes),
                     "]\n");
}

/* Spack names a file after its URL. So each gets a folder, from which packaging/spack's builder takes it. */
static const char *for_spack(ct_context *cx, sources all) {
    ct_buffer text = {0};
    CT_EACH_ITEM(source, file, all) {
        ct_buffer_print(
            cx, &text,
            "    resource(\n        name=\"%s\",\n        url=\"%s\",\n        sha256=\"%s\",\n"
            "        expand=False,\n        destination=\"bundle-files\",\n        placement=\"%s\",\n    )\n",
            file->name, file->urls.items[0], file->sha256, file->name);
    }
    return ct_buffer_text(text);
}

/* The files are copied, since a symlink may not lead out of a bundle. */
static const char *for_nix(ct_context *cx, sources all) {
    ct_buffer text = {0};
    ct_buffer_put(cx, &text,
                  "{ fetchurl, runCommand }:\nrunCommand \"bundle\" { } ''\n  mkdir -p $out/" CT_BUNDLE_FILES "\n"
                  "  tar -xf ${./bundle.tar} -C $out --strip-components=1\n");
    CT_EACH_ITEM(source, file, all) {
        ct_buffer_print(cx, &text,
                        "  cp ${fetchurl {\n    name = \"%s\";\n    urls = [ \"%s\" ];\n    sha256 = \"%s\";\n"
                        "  }} $out/" CT_BUNDLE_FILES "/%s\n",
                        file->name, ct_list_join(cx, file->urls, "\" \""), file->sha256, file->name);
    }
    return CT_CONCAT(cx, text.data, "''\n");
}

const char *ct_source_list(ct_context *cx, const char *format, const ct_bundle_manifest *manifest,
                           const ct_map *checksums) {
    static const struct {
        const char *name;
        const char *(*write)(ct_context *, sources);
    } formats[] = {{"conda", for_conda}, {"easybuild", for_easybuild}, {"spack", for_spack}, {"nix", for_nix}};
    sources all = {0};
    CT_EACH_ITEM(ct_bundle_file, file, manifest->files) {
        source one = {file->name, sha256_of(file, checksums), urls_of(cx, file)};
        if (one.urls.count) {
            CT_PUSH(cx, &all, one);
        }
    }
    for (size_t i = 0; i < CT_COUNT(formats); i++) {
        if (ct_equal(format, formats[i].name)) {
            return formats[i].write(cx, all);
        }
    }
    ct_fail(cx, CT_BAD_INPUT,
            "--print does not know `%s`\n  it prints a bundle's files as the sources of a package\n"
            "  write conda, easybuild, spack or nix",
            format);
}
