#include "diagnose/line.h"

/* Paths are copied to the stack, since memory from a context would grow with the log. */
enum { PATH_SIZE = 1024 };

/* What follows the first `part` in `text`, or NULL. */
static const char *text_after(const char *text, const char *part) {
    const char *found = strstr(text, part);
    return found ? found + strlen(part) : NULL;
}

/* Copies the path that `text` starts with, and returns the character after it. */
static char copy_path(char path[PATH_SIZE], const char *text) {
    size_t length = strcspn(text, " :'()");
    if (length >= PATH_SIZE) {
        length = PATH_SIZE - 1;
    }
    memcpy(path, text, length);
    path[length] = '\0';
    return text[length];
}

/* conda-build prints $PREFIX in place of the real directory. */
static bool is_absolute(const char *path) { return *path == '/' || *path == '$'; }

static bool is_in_bazel_tree(const char *path) {
    return ct_contains_any(path, CT_TEXTS("external/", "execroot/", "bazel-out/", "/bazel-source-roots/"));
}

/* Where a file's name starts in a diagnostic, an include stack, a heading or Bazel's list of rejected headers. */
static const char *file_name_start(const char *text) {
    static const char *const leads[] = {"In file included from ", "from ", "ERROR: ", "'"};
    for (size_t i = 0; i < CT_COUNT(leads); i++) {
        if (*text == *leads[i] && ct_has_prefix(text, leads[i])) {
            return text + strlen(leads[i]);
        }
    }
    return text;
}

static ct_library_set installed_libraries_of(const char *path) {
    if (!is_absolute(path) || is_in_bazel_tree(path)) {
        return 0;
    }
    const char *header = text_after(path, "/include/");
    return header ? ct_libraries_with_header(header) : 0;
}

static ct_library_set vendored_libraries_of(const char *path) {
    static const char *const parents[] = {"external/", "third_party/", "vendor/"};
    for (size_t i = 0; i < CT_COUNT(parents); i++) {
        const char *inside = text_after(path, parents[i]);
        if (!inside) {
            continue;
        }
        /* A project that means to use the installed library links to its headers from bazel-out. */
        if (strstr(path, "bazel-out/")) {
            return 0;
        }
        char name[PATH_SIZE];
        size_t length = strcspn(inside, "/");
        memcpy(name, inside, length);
        name[length] = '\0';
        return ct_libraries_named_in(name);
    }
    return 0;
}

/* Whether a header belongs to the compiler or the machine, and not to the project. */
static bool is_host_header(const char *path) {
    if (!is_absolute(path)) {
        return false;
    }
    if (ct_contains_any(path, CT_TEXTS("/clang/", "/gcc/", "/c++/", "/sysroot/", "/libcxx/", ".sdk/"))) {
        return true;
    }
    if (!strstr(path, "/include") || is_in_bazel_tree(path)) {
        return false;
    }
    /* A home directory holds the project too, so there only a package manager's files count. */
    if (ct_has_prefix(path, "/home/") || ct_has_prefix(path, "/Users/")) {
        return ct_contains_any(path, CT_TEXTS("conda", "spack", "brew"));
    }
    return true;
}

/* Finds whose file the line is about. */
static void find_file_signs(ct_line *line) {
    char path[PATH_SIZE];
    char next = copy_path(path, file_name_start(line->text));
    if (next != ':' && next != '\'' && next != '(') {
        return;
    }

    line->installed = installed_libraries_of(path);
    if (ct_libraries_has_llvm(line->installed)) {
        ct_matches_add(&line->matches, CT_SIGN_INSTALLED_LLVM, 0);
    } else if (line->installed) {
        ct_matches_add(&line->matches, CT_SIGN_INSTALLED_LIBRARY, 0);
    } else {
        line->vendored = vendored_libraries_of(path);
    }

    bool is_listed_by_bazel = *line->text == '\'';
    if (is_listed_by_bazel && !ct_line_shows(line, CT_SIGN_INSTALLED_LIBRARY) && is_host_header(path)) {
        ct_matches_add(&line->matches, CT_SIGN_HOST_HEADER, 0);
    }
}

/* A command has a line of its own, or follows "error executing CppLink command (from target //:a) ". */
static const char *command_start(const char *text) {
    const char *start = text_after(text, "error executing ");
    if (start) {
        start = text_after(start, "command ");
    }
    if (start && ct_has_prefix(start, "(from ")) {
        start = text_after(start, ") ");
    }
    return start ? start : text;
}

/* Finds whose compiler a command runs. One inside the workspace is the project's, unless it was generated. */
static void find_driver_sign(ct_line *line) {
    const char *command = command_start(line->text);
    char path[PATH_SIZE];
    copy_path(path, command);
    bool is_program_path = strchr(path, '/') && !strpbrk(path, "@=");
    bool is_downloaded = ct_has_prefix(path, "external/") && !strstr(path, "local_config_");
    if (!is_program_path || is_downloaded) {
        return;
    }
    bool is_generated = ct_contains_any(path, CT_TEXTS("local_config_cc/", "bazel_toolchain/", "custom_toolchain/"));
    enum ct_sign sign = is_absolute(path) || is_generated ? CT_SIGN_SITE_DRIVER : CT_SIGN_PROJECT_DRIVER;
    ct_matches_add(&line->matches, sign, (size_t)(command - line->text));
}

/* The loader names the program in "(required by PROGRAM)", or else just before its message. */
static const char *unloadable_program(const char *text, size_t message_offset) {
    const char *program = text_after(text, "(required by ");
    if (program) {
        return program;
    }
    program = text + message_offset;
    while (program > text && program[-1] != ' ') {
        program--;
    }
    return program;
}

/* Finds whose program the loader could not start. */
static void find_loader_sign(ct_line *line) {
    size_t offset = line->matches.offset[CT_SIGN_LOADER_ERROR];
    char path[PATH_SIZE];
    copy_path(path, unloadable_program(line->text, offset));
    if (ct_contains_any(path, CT_TEXTS("bazel-out/", "bazel-bin/"))) {
        ct_matches_add(&line->matches, CT_SIGN_TOOL_UNLOADABLE, offset);
        return;
    }
    /* No toolchain can mend a downloaded program, or one of Bazel's own. */
    if (is_in_bazel_tree(path) || ct_contains_any(path, CT_TEXTS("/_bazel_", "bin/bazel"))) {
        return;
    }
    const char *slash = strrchr(path, '/');
    bool is_python = ct_has_prefix(slash ? slash + 1 : path, "python");
    ct_matches_add(&line->matches, is_python ? CT_SIGN_PYTHON_BROKEN : CT_SIGN_SITE_UNLOADABLE, offset);
}

/* Finds whether a missing header is a known library's. */
static void find_missing_header_sign(ct_line *line) {
    const char *header = text_after(line->text, "error: ");
    if (!header) {
        return;
    }
    if (*header == '\'') {
        header++;
    }
    ct_library_set libraries = ct_libraries_with_header(header);
    if (libraries) {
        ct_matches_add(&line->matches, CT_SIGN_LIBRARY_HEADER, 0);
    }
    /* When the project's copy of a library lacks one of its own files, no search path is at fault. */
    if (libraries & line->vendored) {
        ct_signs_remove(&line->matches.signs, CT_SIGN_NO_HEADER);
    }
}

/* True for "a.c:3: error" and "a.c(3): error", but not for "collect2: error" or "clang-18: error". */
static bool error_has_line_number(const ct_line *line) {
    const char *end = line->text + line->matches.offset[CT_SIGN_SOURCE_ERROR];
    const char *digits = end;
    while (digits > line->text && digits[-1] >= '0' && digits[-1] <= '9') {
        digits--;
    }
    if (digits == end || digits == line->text) {
        return false;
    }
    return strchr(":(,", digits[-1]) && !strstr(line->text, "ld: ");
}

/* As in "bazel-out/bin/run: line 4: /opt/node: cannot execute", where the built script is not what failed. */
static bool script_reports_another_program(const char *text) {
    const char *last_built = NULL;
    for (const char *at = text_after(text, "bazel-out/"); at; at = text_after(at, "bazel-out/")) {
        last_built = at;
    }
    return last_built && ct_contains_any(last_built, CT_TEXTS(": /", ": external/", ": ../"));
}

/* Generated headers, and those that come with the compiler, the system or Python. */
static bool missing_header_is_in_no_library(const ct_line *line) {
    return ct_contains_any(line->text + line->matches.offset[CT_SIGN_NO_HEADER],
                           CT_TEXTS(".pb.h", " std", "'std", "intrin.h", "features.h", "sys/", "bits/", "asm/",
                                    "linux/", "Python.h", ".h.inc"));
}

/* Whether the header that follows `lead` in the sign's message is one of `names`, which has a space around each. */
static bool names_header(const ct_line *line, enum ct_sign sign, const char *lead, const char *names) {
    const char *header = text_after(line->text + line->matches.offset[sign], lead);
    char path[PATH_SIZE];
    copy_path(path, !header ? "" : header + (*header == '\''));
    for (const char *at = names; *path && (at = strstr(at + 1, path));) {
        if (at[-1] == ' ' && at[strlen(path)] == ' ') {
            return true;
        }
    }
    return false;
}

/* The standard headers that a source is likely to include first. */
#define CXX_HEADERS                                                                                                     \
    " algorithm array atomic bit cassert cctype cerrno cfloat charconv chrono cinttypes ciso646 climits cmath compare " \
    "concepts cstdarg cstddef cstdint cstdio cstdlib cstring ctime deque exception filesystem fstream functional "      \
    "initializer_list iomanip iosfwd iostream iterator limits list map memory mutex new numeric optional ostream set "  \
    "span sstream stdexcept string string_view thread tuple type_traits unordered_map utility variant vector "          \
    "bits/c++config.h __config_site "
#define C_HEADERS                                                                                                      \
    " assert.h errno.h limits.h math.h stdarg.h stdbool.h stddef.h stdint.h stdio.h stdlib.h string.h unistd.h "

static void remove_symptoms(ct_sign_set *signs) {
    for (enum ct_sign sign = ct_signs_next(signs, CT_SIGN_NONE); sign; sign = ct_signs_next(signs, sign)) {
        if (ct_sign_lookup(sign)->kind == CT_SYMPTOM) {
            ct_signs_remove(signs, sign);
        }
    }
}

/* The line's signs, less those whose pattern matched although the rest of the line says otherwise. */
static ct_sign_set without_false_matches(const ct_line *line) {
    ct_sign_set signs = line->matches.signs;
    if (ct_line_shows(line, CT_SIGN_WARNING) && !ct_line_shows(line, CT_SIGN_SOURCE_ERROR)) {
        remove_symptoms(&signs);
    }
    if (!ct_line_shows(line, CT_SIGN_UNDEFINED_SYMBOL)) {
        ct_signs_remove(&signs, CT_SIGN_CXX_RUNTIME_SYMBOL);
        ct_signs_remove(&signs, CT_SIGN_SYSTEM_SYMBOL);
        ct_signs_remove(&signs, CT_SIGN_ABI_SYMBOL);
    }
    if (ct_line_shows(line, CT_SIGN_SOURCE_ERROR) && !error_has_line_number(line)) {
        ct_signs_remove(&signs, CT_SIGN_SOURCE_ERROR);
    }
    if (ct_line_shows(line, CT_SIGN_WRONG_MACHINE) && script_reports_another_program(line->text)) {
        ct_signs_remove(&signs, CT_SIGN_WRONG_MACHINE);
    }
    if (ct_line_shows(line, CT_SIGN_NO_HEADER) && missing_header_is_in_no_library(line)) {
        ct_signs_remove(&signs, CT_SIGN_NO_HEADER);
    }
    if (ct_line_shows(line, CT_SIGN_NO_CXX_HEADER) &&
        !names_header(line, CT_SIGN_NO_CXX_HEADER, "error: ", CXX_HEADERS)) {
        ct_signs_remove(&signs, CT_SIGN_NO_CXX_HEADER);
    }
    if (ct_line_shows(line, CT_SIGN_UNMAPPED_HEADER) &&
        !names_header(line, CT_SIGN_UNMAPPED_HEADER, "exporting ", CXX_HEADERS C_HEADERS)) {
        ct_signs_remove(&signs, CT_SIGN_UNMAPPED_HEADER);
    }

    if (!ct_line_shows(line, CT_SIGN_ERROR_HEADING)) {
        /* A progress line such as "[7 / 9] Compiling b.cc [for tool]" is about another action. */
        ct_signs_remove(&signs, CT_SIGN_C_ACTION);
        ct_signs_remove(&signs, CT_SIGN_C_SOURCE);
        if (!ct_line_shows(line, CT_SIGN_NO_HEADER)) {
            ct_signs_remove(&signs, CT_SIGN_FOR_TOOL);
        }
    } else if (ct_has_prefix(line->text, "Use --sandbox_debug")) {
        /* Bazel 3 and 4 repeat the heading at the end of this advice. */
        ct_signs_remove(&signs, CT_SIGN_ERROR_HEADING);
    }
    return signs;
}

void ct_line_find_signs(ct_line *line, ct_matcher *matcher) {
    line->installed = 0;
    line->vendored = 0;
    ct_matcher_run(matcher, line->text, &line->matches);
    find_file_signs(line);
    if (ct_line_shows(line, CT_SIGN_COMPILER_COMMAND)) {
        find_driver_sign(line);
    }
    if (ct_line_shows(line, CT_SIGN_LOADER_ERROR)) {
        find_loader_sign(line);
    }
    if (ct_line_shows(line, CT_SIGN_NO_HEADER)) {
        find_missing_header_sign(line);
    }
    line->matches.signs = without_false_matches(line);
}
