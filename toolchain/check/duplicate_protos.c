#include "check/duplicate_protos.h"

#include "base/path.h"

static bool is_proto_object(const char *path) {
    return ct_has_suffix(path, ".pb.o") || ct_has_suffix(path, ".pb.pic.o");
}

static bool is_archive(const char *path) { return ct_has_suffix(path, ".a") || ct_has_suffix(path, ".lo"); }

static bool is_shared_protobuf(const char *word) {
    const char *name = ct_path_name(word);
    return ct_equal(word, "-lprotobuf") || ct_has_prefix(name, "libprotobuf.so") || ct_equal(name, "libprotobuf.dylib");
}

static void add_inputs(ct_context *cx, ct_proto_links *links, ct_list command, const char *output) {
    CT_EACH(word, command) {
        if (!is_proto_object(word) && !is_archive(word)) {
            continue;
        }
        const char *first = ct_map_get(&links->first_outputs, word);
        if (!first) {
            ct_map_set(cx, &links->first_outputs, CT_CONCAT(cx, word), output);
        } else if (!ct_equal(first, output)) {
            CT_PUSH(cx, &links->shared, (ct_shared_input){CT_CONCAT(cx, word), {first, output}});
        }
    }
}

void ct_proto_links_add(ct_context *cx, ct_proto_links *links, ct_list command) {
    const char *output = NULL, *archive = NULL, *before = NULL;
    bool has_proto = false, has_protobuf = false;
    CT_EACH(word, command) {
        output = ct_equal(before, "-o") ? word : output;
        archive = !archive && is_archive(word) ? word : archive;
        has_proto |= is_proto_object(word);
        has_protobuf |= is_shared_protobuf(word);
        before = word;
    }
    if (has_proto && archive && (!output || output == archive)) {
        ct_map_add_key(cx, &links->proto_archives, CT_CONCAT(cx, archive));
    } else if (output && has_protobuf && (ct_list_has(command, "-shared") || ct_list_has(command, "-dynamiclib"))) {
        add_inputs(cx, links, command, CT_CONCAT(cx, output));
    }
}

const ct_shared_input *ct_proto_links_duplicate(const ct_proto_links *links) {
    CT_EACH_ITEM(ct_shared_input, each, links->shared) {
        if (is_proto_object(each->input) || ct_map_get(&links->proto_archives, each->input)) {
            return each;
        }
    }
    return NULL;
}
