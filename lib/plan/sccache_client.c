#include "plan/sccache_client.h"

#include <netinet/in.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "base/env.h"
#include "base/path.h"

enum { DEFAULT_PORT = 4226 };

static bool connects(int family, const void *address, size_t size) {
    int client = socket(family, SOCK_STREAM, 0);
    if (client < 0) {
        return false;
    }
    bool connected = connect(client, address, (socklen_t)size) == 0;
    close(client);
    return connected;
}

static bool listens_at_path(const char *path) {
    /* sccache spells the NUL that starts an abstract name so. */
    const char *abstract = ct_skip_prefix(path, "\\x00"), *name = abstract ? abstract : path;
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    if (strlen(name) + 1 >= sizeof address.sun_path) {
        return false;
    }
    memcpy(address.sun_path + (abstract != NULL), name, strlen(name) + 1);
    return connects(AF_UNIX, &address, offsetof(struct sockaddr_un, sun_path) + strlen(name) + 1);
}

bool ct_sccache_listens(ct_list env) {
    const char *path = ct_env_get(env, "SCCACHE_SERVER_UDS"), *named = ct_env_get(env, "SCCACHE_SERVER_PORT");
    if (path) {
        return listens_at_path(path);
    }
    long port = named ? strtol(named, NULL, 10) : 0;
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons(port > 0 && port <= UINT16_MAX ? (uint16_t)port : DEFAULT_PORT),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    return connects(AF_INET, &address, sizeof address);
}

/* command.count if it has none. */
static size_t index_of_sccache(ct_list command) {
    for (size_t i = 0; i + 1 < command.count; i++) {
        if (ct_equal(ct_path_name(command.items[i]), "sccache")) {
            return i;
        }
    }
    return command.count;
}

static bool has_sccache(ct_list command) { return index_of_sccache(command) < command.count; }

static ct_list without_sccache(ct_context *cx, ct_list command, ct_list env) {
    size_t at = index_of_sccache(command);
    ct_list rest = ct_list_slice(cx, command, 0, at);
    ct_list_extend(cx, &rest, ct_list_tail(cx, command, at + 1));
    const char *found = ct_path_find_program(cx, ct_env_dirs(cx, env, "PATH"), rest.items[0]);
    rest.items[0] = found ? found : rest.items[0];
    return rest;
}

const ct_compilers *ct_sccache_bypass(ct_context *cx, ct_plan *plan) {
    const ct_compilers *compilers = plan->entry.compilers;
    if (!(has_sccache(compilers->c.command) || has_sccache(compilers->cxx.command)) || ct_sccache_listens(plan->env)) {
        return compilers;
    }
    ct_plan_note(cx, plan, "leaves out sccache: no server can be reached, and an action must not start one");
    ct_compilers *direct = CT_NEW(cx, ct_compilers);
    *direct = *compilers;
    direct->c.command = without_sccache(cx, compilers->c.command, plan->env);
    direct->cxx.command = without_sccache(cx, compilers->cxx.command, plan->env);
    return direct;
}
