#include "probe/lto_archiver.h"

#include <stdlib.h>

#include "base/file.h"
#include "base/path.h"
#include "probe/question.h"
#include "probe/tools.h"

#define SYMBOL "crosstie_indexed"

/* The index is an archive's first member, and is called "/". */
static bool has_in_index(ct_buffer archive) {
    enum { SIZE_AT = 56, INDEX_AT = 68 };
    if (archive.length < INDEX_AT || !ct_has_prefix(archive.data, "!<arch>\n/ ")) {
        return false;
    }
    size_t end = INDEX_AT + strtoul(archive.data + SIZE_AT, NULL, 10);
    for (size_t at = INDEX_AT; at < end && at < archive.length; at++) {
        if (ct_has_prefix(archive.data + at, SYMBOL)) {
            return true;
        }
    }
    return false;
}

static bool indexes(ct_context *cx, const ct_prober *prober, const ct_compilers *compilers, ct_list ar,
                    const char *object) {
    const char *path = ct_path_join(cx, ct_dir_make_unique(cx, prober->scratch, "archive-"), "lto.a");
    ct_process process = {.command = ct_list_copy(cx, ar),
                          .env = ct_question_env(cx, prober, compilers),
                          .capture = CT_CAPTURE_ALL,
                          .time_limit = CT_PROBE_TIME_LIMIT};
    CT_ADD(cx, &process.command, "rcs", path, object);
    return ct_process_run(cx, &process) && has_in_index(ct_question_read_file(cx, path));
}

static bool uses_lto(ct_context *cx, const ct_compilers *compilers) {
    return strstr(ct_list_join(cx, compilers->c.flags, " "), "-flto") ||
           strstr(ct_list_join(cx, compilers->cxx.flags, " "), "-flto");
}

/* Empty if there is none. */
static ct_list better_archiver(ct_context *cx, const ct_prober *prober, const ct_toolset *toolset) {
    const ct_compilers *compilers = &toolset->compilers;
    ct_list ar = {0};
    if (compilers->cxx.kind == CT_GCC) {
        ct_process *asked =
            ct_question_start(cx, prober, compilers, &compilers->cxx, CT_LIST("-print-file-name=liblto_plugin.so"));
        if (ct_process_finish(cx, asked) && *asked->output == '/') {
            ar = ct_list_copy(cx, compilers->tools[CT_AR]);
            CT_ADD(cx, &ar, "--plugin", ct_trim(cx, asked->output));
        }
    } else if (uses_lto(cx, compilers) || !ct_tool_setting(cx, prober, toolset->scope, CT_AR).values.count) {
        ct_process *asked =
            ct_question_start(cx, prober, compilers, &compilers->cxx, CT_LIST("-print-prog-name=llvm-ar"));
        if (ct_process_finish(cx, asked)) {
            ct_list_add_optional(cx, &ar, ct_prober_which(cx, prober, ct_trim(cx, asked->output)));
        }
    }
    return ar;
}

ct_toolset ct_archiver_fit_lto(ct_context *cx, const ct_prober *prober, ct_toolset toolset) {
    ct_compilers *compilers = &toolset.compilers;
    if (ct_machine_is_mac(toolset.machine)) {
        return toolset;
    }
    const char *dir = ct_dir_make_unique(cx, prober->scratch, "lto-");
    const char *source = ct_path_join(cx, dir, "lto.cc"), *object = ct_path_join(cx, dir, "lto.o");
    ct_file_put(cx, source, "int " SYMBOL " = 1;\n");
    ct_process *compile =
        ct_question_start(cx, prober, compilers, &compilers->cxx, CT_LIST("-w", "-flto", "-c", source, "-o", object));
    if (!ct_process_finish(cx, compile) || indexes(cx, prober, compilers, compilers->tools[CT_AR], object)) {
        return toolset;
    }
    ct_list better = better_archiver(cx, prober, &toolset);
    if (better.count && indexes(cx, prober, compilers, better, object)) {
        compilers->tools[CT_AR] = better;
    }
    return toolset;
}
