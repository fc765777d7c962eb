/* libcrosstie: load a generated toolchain, and ask what one of its tools would run.
 *
 * A function that fails returns NULL. If `error` is not NULL, it then points to a message that names the
 * thing, the cause and the cure, which the caller frees with free(); it is NULL if memory ran out.
 * The library never prints, exits or reads the process's environment. */
#ifndef CROSSTIE_H
#define CROSSTIE_H

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ct_toolchain ct_toolchain;
typedef struct ct_plan ct_plan;

/* `path` is a package that `crosstie generate` wrote, or the toolchain.yaml in it. */
ct_toolchain *ct_toolchain_load(const char *path, char **error);
void ct_toolchain_free(ct_toolchain *toolchain);

/* `tool` is a name under the package's bin folder: "cc", "c++", "exec/cc", "exec/c++" or "python3".
 * `args` (without the tool's name) and `env` (NAME=VALUE) end with NULL, and are copied.
 *
 * The command is meant for the current folder. It may name temporary files, which last until
 * ct_plan_free. It orders and hides headers; only the wrapper also audits them afterwards.
 * Free a plan before its toolchain. */
ct_plan *ct_plan_create(const ct_toolchain *toolchain, const char *tool, const char *const *args,
                        const char *const *env, char **error);
void ct_plan_free(ct_plan *plan);

/* Each list ends with NULL and belongs to the plan. */
const char *const *ct_plan_command(const ct_plan *plan);
const char *const *ct_plan_environment(const ct_plan *plan);
const char *const *ct_plan_reasons(const ct_plan *plan); /* for people: the wording may change */

#ifdef __cplusplus
}
#endif

#endif
