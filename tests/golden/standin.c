/* Stands in for every program of a golden case's site, so that the expected output is the same on any machine.
 * Its own name says which one: gcc, clang++, aarch64-linux-gnu-gcc, nvcc, python3, bazel and so on.
 *
 * It answers generation's probes in the words of the real program. Under STANDIN_SHOW it prints any other call,
 * with its environment and the files that carry more arguments. A source file lists the headers that it "reads". */
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

extern char **environ;

enum { MOST_ITEMS = 256, LINES_SHOWN = 24 };

static char **args;
static const char *self, *name, *root;

static const char *after(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

static bool has(const char *flag) {
    for (char **arg = args; *arg; arg++) {
        if (strcmp(*arg, flag) == 0) {
            return true;
        }
    }
    return false;
}

/* The value of the option at `arg`, joined or separate. */
static const char *value_at(char **arg, const char *option) {
    const char *rest = after(*arg, option);
    return rest && !*rest ? arg[1] : rest;
}

static const char *last_value(const char *option, const char *otherwise) {
    for (char **arg = args; *arg; arg++) {
        if (value_at(arg, option)) {
            otherwise = value_at(arg, option);
        }
    }
    return otherwise;
}

static const char *concat(const char *a, const char *b) {
    static char pool[MOST_ITEMS][PATH_MAX];
    static size_t used;
    char joined[PATH_MAX];
    snprintf(joined, sizeof joined, "%s%s", a, b);
    return memcpy(pool[used++ % MOST_ITEMS], joined, sizeof joined);
}

static bool is_clang(void) { return strstr(name, "clang") || strstr(name, "hipcc"); }
static bool is_cross(void) { return after(name, "aarch64-"); }
static bool is_cxx(void) { return strcmp(last_value("-x", "c"), "c") != 0; }

static void show_file(const char *path) {
    FILE *file = path ? fopen(path, "r") : NULL;
    if (!file) {
        return;
    }
    size_t lines = 0;
    printf("  %s:", path);
    for (char line[PATH_MAX]; fgets(line, sizeof line, file);) {
        if (++lines <= LINES_SHOWN) {
            printf(" %.*s", (int)strcspn(line, "\n"), line);
        }
    }
    printf(lines > LINES_SHOWN ? " ... (%zu lines)\n" : "\n", lines);
    fclose(file);
}

static int compare(const void *a, const void *b) { return strcmp(*(char *const *)a, *(char *const *)b); }

static void show_environment(void) {
    static const char *const noise[] = {"STANDIN_SHOW=", "PWD=", "OLDPWD=", "SHLVL=", "_="};
    const char *entries[MOST_ITEMS];
    size_t count = 0;
    for (char **entry = environ; *entry && count < MOST_ITEMS; entry++) {
        bool shown = strcmp(*entry, concat("TMPDIR=", concat(root, "/tmp"))) != 0;
        for (size_t i = 0; i < sizeof noise / sizeof *noise; i++) {
            shown = shown && !after(*entry, noise[i]);
        }
        if (shown) {
            entries[count++] = *entry;
        }
    }
    qsort(entries, count, sizeof *entries, compare);
    printf("  env");
    for (size_t i = 0; i < count; i++) {
        printf(" %s", entries[i]);
    }
    printf("\n");
}

static void show_arguments(void) {
    printf("%s", self);
    for (char **arg = args; *arg; arg++) {
        printf(**arg && !strchr(*arg, ' ') ? " %s" : " '%s'", *arg);
    }
    printf("\n");
}

static void show(void) {
    if (!getenv("STANDIN_SHOW")) {
        return;
    }
    show_arguments();
    show_environment();
    for (char **arg = args; *arg; arg++) {
        const char *wrapper = value_at(arg, "-wrapper");
        show_file(after(*arg, "@"));
        show_file(after(*arg, "-Wp,@"));
        show_file(after(*arg, "-fmodule-map-file="));
        show_file(value_at(arg, "-ivfsoverlay"));
        show_file(wrapper && strchr(wrapper, ',') ? strchr(wrapper, ',') + 1 : NULL);
    }
    const char *hip_flags = getenv("HIPCC_COMPILE_FLAGS_APPEND");
    show_file(getenv("CROSSTIE_NVCC_CALL"));
    show_file(hip_flags && strchr(hip_flags, '@') ? strchr(hip_flags, '@') + 1 : NULL);
    fflush(stdout);
}

static bool is_given_by(const char *option, const char *dir) {
    for (char **arg = args; *arg; arg++) {
        if (value_at(arg, option) && strcmp(value_at(arg, option), dir) == 0) {
            return true;
        }
    }
    return false;
}

static void list_dir(const char *dir, bool wants_absent) {
    static const char *listed[MOST_ITEMS];
    static size_t count;
    bool absent = access(dir, F_OK) != 0;
    if (absent && wants_absent) {
        fprintf(stderr, "ignoring nonexistent directory \"%s\"\n", dir);
    }
    if (absent || wants_absent) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        if (strcmp(listed[i], dir) == 0) {
            return;
        }
    }
    listed[count++] = dir;
    fprintf(stderr, " %s\n", dir);
}

static void list_given(const char *option, bool wants_absent) {
    for (char **arg = args; *arg; arg++) {
        const char *dir = value_at(arg, option);
        /* A directory that is also a system one is searched only there. */
        if (dir && !(strcmp(option, "-I") == 0 && is_given_by("-isystem", dir))) {
            list_dir(dir, wants_absent);
        }
    }
}

static void list_dirs(bool wants_absent) {
    const char *sysroot = last_value("--sysroot=", last_value("-isysroot", root));
    if (is_cross()) {
        sysroot = concat(root, "/cross");
    }
    list_given("-I", wants_absent);
    list_given("-isystem", wants_absent);
    if (!has("-nostdinc")) {
        if (is_cxx() && !has("-nostdinc++")) {
            list_dir(concat(sysroot, "/usr/include/c++"), wants_absent);
        }
        list_dir(concat(root, is_clang() ? "/llvm/lib/clang/14/include" : "/usr/lib/gcc/include"), wants_absent);
        list_dir(concat(sysroot, "/usr/local/include"), wants_absent);
        list_dir(concat(sysroot, "/usr/include"), wants_absent);
        if (strstr(last_value("--target=", ""), "apple") && !wants_absent) {
            fprintf(stderr, " %s/Frameworks (framework directory)\n", sysroot);
        }
    }
    list_given("-idirafter", wants_absent);
}

static void print_search_list(void) {
    list_dirs(true);
    fprintf(stderr, "#include <...> search starts here:\n");
    list_dirs(false);
    fprintf(stderr, "End of search list.\n");
}

static void print_banner_and_macros(void) {
    fprintf(stderr, "Target: %s\n", last_value("--target=", is_cross() ? "aarch64-linux-gnu" : "x86_64-linux-gnu"));
    if (is_clang()) {
        fprintf(stderr, "clang version 14.0.6\n \"%s\" -cc1 -E\n", self);
    } else {
        fprintf(stderr, "COLLECT_GCC=%s\ngcc version 12.2.0 (stand-in)\n", self);
    }
    printf("#define __GNUC__ 12\n#define %s 1\n", is_clang() ? "__clang__" : "_STDC_PREDEF_H");
    if (is_cxx()) {
        printf("#define __cplusplus %s\n", has("-std=c++20") ? "202002L" : "201703L");
    }
    for (char **arg = args; *arg; arg++) {
        if (value_at(arg, "-D")) {
            printf("#define %s\n", value_at(arg, "-D"));
        }
    }
}

static void write_rule(FILE *out) {
    static const char *const suffixes[] = {".c", ".cc", ".cu", ".hip", ".m", ".S"};
    fprintf(out, "a.o:");
    for (char **arg = args; *arg; arg++) {
        const char *suffix = strrchr(*arg, '.');
        bool is_source = false;
        for (size_t i = 0; suffix && i < sizeof suffixes / sizeof *suffixes; i++) {
            is_source = is_source || strcmp(suffix, suffixes[i]) == 0;
        }
        FILE *source = is_source ? fopen(*arg, "r") : NULL;
        if (is_source) {
            fprintf(out, " %s", *arg);
        }
        for (char header[PATH_MAX]; source && fscanf(source, "%4095s", header) == 1;) {
            fprintf(out, " %s", header);
        }
        if (source) {
            fclose(source);
        }
    }
    fprintf(out, "\n");
}

static int refuse(const char *flag) {
    fprintf(stderr, "%s: error: cannot use %s\n", name, flag);
    return 1;
}

static int be_compiler(void) {
    const char *wanted = last_value("-print-prog-name=", NULL);
    if (has("-fno-such-flag")) {
        return refuse("-fno-such-flag");
    }
    if (has("-lmissing")) {
        return refuse("-lmissing");
    }
    if (has("-Wl,--start-lib") && !has("-fuse-ld=lld") && !has("-fuse-ld=gold") && !getenv("STANDIN_SHOW")) {
        return refuse("--start-lib");
    }
    if (wanted) {
        printf("%s%s\n", is_cross() ? concat(root, "/cross/bin/aarch64-linux-gnu-") : "", wanted);
    } else if (has("-dM")) {
        print_banner_and_macros();
    } else if (has("-Wp,-v")) {
        print_search_list();
    } else if (has("-M") && has("-MG")) {
        write_rule(stdout);
    } else if (has("-Wl,-t") || has("-Wl,--trace")) {
        printf("%s/usr/lib/gcc/libstdc++.so\n", root);
    } else {
        show();
    }
    /* `crosstie check` runs the program that it links. */
    if (strstr(last_value("-o", ""), "-program") && access(last_value("-o", ""), F_OK) != 0) {
        return symlink(concat(root, "/usr/bin/rm"), last_value("-o", "")) != 0;
    }
    FILE *depfile = last_value("-MF", NULL) ? fopen(last_value("-MF", NULL), "w") : NULL;
    if (depfile) {
        write_rule(depfile);
        fclose(depfile);
    }
    return 0;
}

/* Of nvcc's passes through its host compiler, the one that reads the source. */
static int be_nvcc(void) {
    const char *host = last_value("-ccbin", NULL);
    if (has("--version")) {
        printf("Cuda compilation tools, release %s\n", strstr(self, "/cuda-13/") ? "13.0, V13.0.88" : "12.6, V12.6.85");
        return 0;
    }
    show();
    for (char **arg = args; host && *arg; arg++) {
        if (strstr(*arg, ".c") && **arg != '-' && *arg != host) {
            return execl(host, host, "-D__NVCC__", "-E", "-x", "c++", *arg, "-o", "pass.ii", (char *)NULL);
        }
    }
    return 0;
}

/* hipcc hands clang the flags in the file that this variable names. */
static int be_hipcc(void) {
    static char *all[MOST_ITEMS], text[PATH_MAX];
    const char *flags = getenv("HIPCC_COMPILE_FLAGS_APPEND");
    FILE *file = flags && strchr(flags, '@') ? fopen(strchr(flags, '@') + 1, "r") : NULL;
    size_t count = 0;
    for (; args[count] && count < MOST_ITEMS / 2; count++) {
        all[count] = args[count];
    }
    if (file) {
        text[fread(text, 1, sizeof text - 1, file)] = '\0';
        fclose(file);
    }
    for (char *line = strtok(text, "\n"); line && count < MOST_ITEMS - 1; line = strtok(NULL, "\n")) {
        all[count++] = line;
    }
    char **given = args;
    args = all;
    if (!has("-Wp,-v") && !has("-M")) {
        args = given;
    }
    return be_compiler();
}

/* Its version is in its name, as in python3.13t, or else 3.11. */
static int be_python(void) {
    if (!has("-B")) {
        show();
        return 0;
    }
    const char *version = after(name, "python3.") ? after(name, "python3.") : "11";
    int minor = (int)strtol(version, NULL, 10);
    printf("crosstie:%s\ncrosstie:3.%d.2\ncrosstie:%s/usr/include/python3.%s\ncrosstie:\ncrosstie:\n", self, minor,
           root, version);
    printf("crosstie-place:libdir=%s/usr/lib\ncrosstie-abi:flags=%s\n", root, strchr(version, 't') ? "t" : "");
    return 0;
}

static int be_bazel(void) {
    FILE *answer = has("aquery") ? fopen("aquery.txt", "r") : NULL;
    if (has("--output=xml")) {
        answer = fopen("query.xml", "r");
    }
    if (answer) {
        for (int byte; (byte = getc(answer)) != EOF;) {
            putchar(byte);
        }
        fclose(answer);
    } else if (has("--version")) {
        printf("bazel %s\n", getenv("BAZEL_SAYS") ? getenv("BAZEL_SAYS") : "7.7.1- (@non-git)");
    } else {
        show_arguments();
    }
    return 0;
}

int main(int argc, char **argv) {
    static char path[PATH_MAX];
    if (!argc || readlink("/proc/self/exe", path, sizeof path - 1) <= 0) {
        return 2;
    }
    args = argv + 1;
    self = concat(path, "");
    name = strrchr(self, '/') + 1;
    /* ROOT/PREFIX/bin/NAME */
    for (int i = 0; i < 3; i++) {
        *strrchr(path, '/') = '\0';
    }
    root = path;

    if (strcmp(name, "hipcc") == 0) {
        return be_hipcc();
    }
    if (strstr(name, "gcc") || strstr(name, "g++") || is_clang()) {
        return be_compiler();
    }
    if (strcmp(name, "nvcc") == 0) {
        return be_nvcc();
    }
    if (after(name, "python")) {
        return be_python();
    }
    if (strcmp(name, "bazel") == 0) {
        return be_bazel();
    }
    show();
    return 0;
}
