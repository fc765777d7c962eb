#include "bundle/pack.h"

#include "base/env.h"
#include "base/file.h"
#include "base/path.h"
#include "base/process.h"
#include "bundle/manifest.h"

const char *ct_bundle_find_packer(ct_context *cx, const char *dir, const char *file, ct_list env) {
    if (ct_path_within(file, dir) || ct_path_is_dir(file) || !ct_path_is_dir(ct_path_parent(cx, file))) {
        ct_fail(cx, CT_BAD_INPUT,
                "cannot pack the bundle as %s\n  --pack names a file outside the bundle, in a folder that exists\n"
                "  write --pack bundle.tar",
                file);
    }
    ct_list names = CT_LIST("tar", "gtar");
    CT_EACH(name, names) {
        const char *tar = ct_path_find_program(cx, ct_env_dirs(cx, env, "PATH"), name);
        ct_process version = {.command = CT_LIST(tar, "--version"), .capture = CT_CAPTURE_ALL};
        if (tar && ct_process_run(cx, &version) && strstr(version.output, "GNU tar")) {
            return tar;
        }
    }
    ct_fail(cx, CT_FAILED,
            "cannot pack the bundle\n  there is no GNU tar on PATH, and no other gives the same bytes each time\n"
            "  install it as tar or gtar");
}

/* With no environment, since TAR_OPTIONS would change the bytes. */
void ct_bundle_pack(ct_context *cx, const char *tar, const char *dir, ct_list left_out, const char *file) {
    const char *scratch = ct_dir_make_temp(cx, ct_path_parent(cx, file), ".crosstie-pack-");
    const char *draft = ct_path_join(cx, scratch, "draft"), *excluded = ct_path_join(cx, scratch, "excluded");
    ct_buffer names = {0};
    CT_EACH(name, left_out) {
        ct_buffer_print(cx, &names, "./" CT_BUNDLE_FILES "/%s\n", name);
    }
    ct_file_put(cx, excluded, ct_buffer_text(names));
    ct_process process = {.command =
                              CT_LIST(tar, "--create", "--format=gnu", "--sort=name", "--mtime=@0", "--owner=0",
                                      "--group=0", "--numeric-owner", "--mode=u=rwX,go=rX,a-st", "--hard-dereference",
                                      "--transform=s,^[.],bundle,S", "--anchored", "--no-wildcards", "--exclude-from",
                                      excluded, "--file", draft, "--directory", dir, "."),
                          .capture = CT_CAPTURE_ALL};
    if (!ct_process_run(cx, &process)) {
        ct_fail(cx, CT_FAILED, "cannot write %s\n  %s\n  mend that, and run the command again", file,
                ct_process_failure(cx, &process));
    }
    ct_file_move(cx, draft, file);
}
