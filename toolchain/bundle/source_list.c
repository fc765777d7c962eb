#include "bundle/source_list.h"

#include "base/env.h"
#include "base/notes.h"
#include "base/path.h"
#include "base/process.h"
#include "bazel/url.h"

#define FILES "bundle/" CT_BUNDLE_FILES

/* With only these, a URL is the same text to YAML, Jinja and Python, and between quotes to a shell. */
#define PLAIN_MARKS "-._~:/?[]@!&*+,;=%#"

static ct_list urls_of(ct_context *cx, const ct_bundle_file *file) {
    ct_list all = ct_list_copy(cx, file->urls), urls = {0};
    ct_list_extend(cx, &all, file->registry_urls);
    ct_list_extend(cx, &all, file->unpinned_urls);
    CT_EACH(url, all) {
        ct_list_add_optional(cx, &urls, strstr(url, "<hidden>") ? NULL : ct_url_encode(cx, url, PLAIN_MARKS));
    }
    if (!urls.count) {
        ct_note(cx,
                "the list lacks " CT_BUNDLE_FILES "/%s, which has no URL without a credential\n  %s\n"
                "  add that file to bundle.tar",
                file->name, ct_bundle_origin(cx, file->repositories, all));
    }
    return ct_list_unique(cx, urls);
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

static const char *for_conda(ct_context *cx, const ct_bundle_manifest *manifest, const ct_map *checksums) {
    ct_buffer text = {0};
    ct_buffer_put(cx, &text, "  - path: bundle.tar\n    target_directory: bundle\n");
    CT_EACH_ITEM(ct_bundle_file, file, manifest->files) {
        ct_list urls = urls_of(cx, file);
        if (!urls.count) {
            continue;
        }
        ct_buffer_put(cx, &text, "  - url:\n");
        CT_EACH(url, urls) {
            ct_buffer_print(cx, &text, "      - \"%s\"\n", url);
        }
        ct_buffer_print(cx, &text, "    sha256: \"%s\"\n", sha256_of(file, checksums));
        /* With a file name, rattler-build leaves an archive packed. */
        ct_buffer_print(cx, &text, "    file_name: %s\n    target_directory: " FILES "\n", file->name);
    }
    return text.data;
}

/* EasyBuild takes one name for a file, and the folders that may have it. */
static void put_easybuild_source(ct_context *cx, ct_buffer *text, const ct_bundle_file *file, ct_list urls) {
    const char *name = ct_path_name(urls.items[0]);
    ct_list folders = {0};
    CT_EACH(url, urls) {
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

static const char *for_easybuild(ct_context *cx, const ct_bundle_manifest *manifest, const ct_map *checksums) {
    ct_buffer sources = {0}, hashes = {0};
    CT_EACH_ITEM(ct_bundle_file, file, manifest->files) {
        ct_list urls = urls_of(cx, file);
        if (!urls.count) {
            continue;
        }
        put_easybuild_source(cx, &sources, file, urls);
        ct_buffer_print(cx, &hashes, "    '%s',\n", sha256_of(file, checksums));
    }
    return CT_CONCAT(cx, "sources += [\n", ct_buffer_text(sources), "]\nchecksums += [\n", ct_buffer_text(hashes),
                     "]\n");
}

const char *ct_source_list(ct_context *cx, const char *format, const ct_bundle_manifest *manifest,
                           const ct_map *checksums) {
    if (ct_equal(format, "conda")) {
        return for_conda(cx, manifest, checksums);
    }
    if (ct_equal(format, "easybuild")) {
        return for_easybuild(cx, manifest, checksums);
    }
    ct_fail(cx, CT_BAD_INPUT,
            "--print does not know `%s`\n  it prints the sources of a recipe.yaml or of an easyconfig\n"
            "  write --print conda or --print easybuild",
            format);
}
