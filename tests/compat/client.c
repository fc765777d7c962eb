/* usage: client PACKAGE TOOL ARGS...
 *
 * Calls every function of the first release's header, and prints the plan's three lists, one a line. */
#include <crosstie.h>
#include <stdio.h>
#include <stdlib.h>

static void print_list(const char *const *items) {
    for (; *items; items++) {
        printf("%s%s", *items, items[1] ? " " : "");
    }
    putchar('\n');
}

int main(int argc, char **argv) {
    if (argc < 3) {
        return 2;
    }
    char *error = NULL;
    const char *const env[] = {"FROM_CALLER=1", NULL};
    ct_toolchain *toolchain = ct_toolchain_load(argv[1], &error);
    ct_plan *plan = toolchain ? ct_plan_create(toolchain, argv[2], (const char *const *)argv + 3, env, &error) : NULL;
    if (!plan) {
        fprintf(stderr, "%s\n", error ? error : "out of memory");
        free(error);
        ct_toolchain_free(toolchain);
        return 1;
    }
    print_list(ct_plan_command(plan));
    print_list(ct_plan_environment(plan));
    print_list(ct_plan_reasons(plan));
    ct_plan_free(plan);
    ct_toolchain_free(toolchain);
    return 0;
}
