#include "probe/lto_archiver.h"

#include <stdlib.h>

#include "base/file.h"
#include "base/path.h"
#include "base/quote.h"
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

static ct_process run_tool(ct_context *cx, const ct_prober *prober, const ct_compilers *compilers, ct_list tool,
                           ct_list args) {
    ct_process process = {.command = ct_list_copy(cx, tool),
                          .env = ct_question_env(cx, prober, compilers),
                          .capture = CT_CAPTURE_ALL,
                          .time_limit = CT_PROBE_TIME_LIMIT};
    ct_list_extend(cx, &process.command, args);
    ct_process_run(cx, &process);
    return process;
}

static bool indexes(ct_context *cx, const ct_prober *prober, const ct_compilers *compilers, ct_list ar,
                    const char *object) {
    const char *path = ct_path_join(cx, ct_dir_make_unique(cx, prober->scratch, "archive-"), "lto.a");
    run_tool(cx, prober, compilers, ar, CT_LIST("rcs", path, object));
    return has_in_index(ct_question_read_file(cx, path));
}

static bool uses_lto(ct_context *cx, const ct_compilers *compilers) {
    return strstr(ct_list_join(cx, compilers->c.flags, " "), "-flto") ||
           strstr(ct_list_join(cx, compilers->cxx.flags, " "), "-flto");
}

/* The plugin that the driver gives the linker, or NULL. -print-file-name misses gcc's where it is in libexec, as in
 * conda's, and clang's everywhere. */
static const char *linker_plugin(ct_context *cx, const ct_prober *prober, const ct_compilers *compilers,
                                 const char *object) {
    ct_process *asked = ct_question_start(cx, prober, compilers, &compilers->cxx, CT_LIST("-###", "-flto", object));
    ct_list lines = ct_list_split(cx, ct_process_finish(cx, asked) ? asked->errors : "", "\n");
    CT_EACH(line, lines) {
        ct_list args = *line == ' ' ? ct_split_response(cx, ct_trim(cx, line)) : (ct_list){0};
        for (size_t i = 1; i < args.count; i++) {
            if (ct_equal(args.items[i - 1], "-plugin") && ct_inputs_is_file(cx, prober->inputs, args.items[i])) {
                return args.items[i];
            }
        }
    }
    return NULL;
}

static ct_list with_plugin(ct_context *cx, ct_list tool, const char *plugin) {
    ct_list command = ct_list_copy(cx, tool);
    CT_ADD(cx, &command, "--plugin", plugin);
    return command;
}

/* Empty if there is none. An ar that the user named gives way only if the site's own flags have -flto. */
static ct_list llvm_archiver(ct_context *cx, const ct_prober *prober, const ct_toolset *toolset) {
    const ct_compilers *compilers = &toolset->compilers;
    ct_list ar = {0};
    if (compilers->cxx.kind == CT_CLANG &&
        (uses_lto(cx, compilers) || !ct_tool_setting(cx, prober, toolset->scope, CT_AR).values.count)) {
        ct_process *asked =
            ct_question_start(cx, prober, compilers, &compilers->cxx, CT_LIST("-print-prog-name=llvm-ar"));
        if (ct_process_finish(cx, asked)) {
            ct_list_add_optional(cx, &ar, ct_prober_which(cx, prober, ct_trim(cx, asked->output)));
        }
    }
    return ar;
}

static bool lists_symbol(ct_context *cx, const ct_prober *prober, const ct_compilers *compilers, ct_list nm,
                         const char *object) {
    ct_process process = run_tool(cx, prober, compilers, nm, CT_LIST(object));
    return process.output && strstr(process.output, " " SYMBOL);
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
    ct_list *tools = compilers->tools, llvm_ar = llvm_archiver(cx, prober, &toolset);
    /* zig has no plugin, and even under -### it would spend minutes on building its libraries for LTO. */
    const char *plugin = ct_toolset_is_zig(&toolset) ? NULL : linker_plugin(cx, prober, compilers, object);
    if (llvm_ar.count && indexes(cx, prober, compilers, llvm_ar, object)) {
        tools[CT_AR] = llvm_ar;
    } else if (plugin && indexes(cx, prober, compilers, with_plugin(cx, tools[CT_AR], plugin), object)) {
        tools[CT_AR] = with_plugin(cx, tools[CT_AR], plugin);
    }
    /* An nm from the same binutils lacks the plugin too, and lists none of such an object's symbols. */
    if (plugin && tools[CT_NM].count && !lists_symbol(cx, prober, compilers, tools[CT_NM], object) &&
        lists_symbol(cx, prober, compilers, with_plugin(cx, tools[CT_NM], plugin), object)) {
        tools[CT_NM] = with_plugin(cx, tools[CT_NM], plugin);
    }
    return toolset;
}
