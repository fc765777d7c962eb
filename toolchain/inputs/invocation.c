#include "inputs/invocation.h"

#include <errno.h>

#include "base/env.h"
#include "base/file.h"
#include "base/path.h"

static const char *find_self(ct_context *cx, const char *argv0, ct_list env) {
    const char *self = ct_path_real(cx, "/proc/self/exe");
    if (self) {
        return self;
    }
    const char *path = strchr(argv0, '/') ? argv0 : ct_path_find_program(cx, ct_env_dirs(cx, env, "PATH"), argv0);
    return path && ct_path_is_program(path) ? ct_path_real(cx, path) : NULL;
}

ct_invocation ct_invocation_find(ct_context *cx, const char *argv0, ct_list env) {
    const char *self = find_self(cx, argv0, env);
    if (!self) {
        ct_fail(cx, CT_FAILED, "cannot find where %s is installed\n  it is not on PATH\n  call it by its whole path",
                argv0);
    }
    const char *home = ct_path_parent(cx, ct_path_parent(cx, self));
    return (ct_invocation){.self = self, .home = home, .start_dir = ct_path_current(cx), .env = env};
}

const char *ct_installed_file(ct_context *cx, ct_inputs *inputs, const char *home, const char *name) {
    const char *path = ct_path_join(cx, home, name);
    ct_inputs_watch(cx, inputs, path);
    if (!ct_path_exists(path)) {
        ct_fail(cx, CT_FAILED,
                "%s is missing\n  crosstie's installation is incomplete\n"
                "  install it again, or move the whole tree and not just the command",
                path);
    }
    return path;
}

const char *ct_installed_text(ct_context *cx, ct_inputs *inputs, const char *home, const char *name) {
    const char *path = ct_installed_file(cx, inputs, home, name);
    ct_buffer text;
    if (!ct_inputs_read(cx, inputs, path, CT_MIB, &text)) {
        ct_fail(cx, CT_FAILED, "cannot read %s\n  %s\n  install crosstie again", path, strerror(errno));
    }
    return text.data;
}
