#include "unit.h"

#include "repos/graph/outline_reader.h"

static const char answer[] =
    "# /out/pack+/lib/BUILD:3:11\n"
    "cc_library(\n  name = \"pack\",\n  srcs = [\"@pack//lib:a.c\"],\n"
    "  hdrs = [\"@pack//lib:api/a.h\", \"@pack//lib:generated\"],\n  strip_include_prefix = \"api\",\n"
    "  include_prefix = \"pack\",\n  includes = [\".\"],\n  deps = [\"@@pack+//lib:base\", \"@@zlib+//:zlib\"],\n"
    "  defines = [\"A=\\\\\\\"b\\\\\\\"\"] + select({\"@platforms//os:linux\": [\"LINUX\"], \"//conditions:default\": [\"OTHER\"]})"
    " + select({\"@pack//:flag\": [\"ON\"], \"//conditions:default\": [\"OFF\"]}) + [\"LAST\"],\n)\n"
    "# /out/pack+/BUILD:1:1\nconfig_setting(\n  name = \"flag\",\n  flag_values = {\"@pack//:fast\": \"true\"},\n)\n"
    "# /out/pack+/BUILD:2:1\nbool_flag(\n  name = \"fast\",\n  build_setting_default = True,\n)\n"
    "# /out/other+/BUILD:1:1\nalias(\n  name = \"other\",\n  actual = \"@pack//lib:pack\",\n)\n";

TEST(an_outline_has_the_spellings_of_headers_and_the_defines_that_hold_here) {
    ct_repo_graph graph = {0};
    ct_graph_add(cx, &graph, "pack+");
    ct_list words =
        ct_outline_of_rules(cx, &graph, ct_query_build_rules(cx, answer), CT_LIST("/out/pack+"), ct_machine_here(cx));
    ct_outline outline = ct_outline_read(cx, words);
    const ct_outline_target *target = ct_outline_find(&outline, "//lib:pack");
    ASSERT(outline.count == 1 && target->has_sources);
    ASSERT_LIST(target->headers, "pack/a.h\napi/a.h\nlib/api/a.h");
    ASSERT_LIST(target->defines,
                ct_machine_is_mac(ct_machine_here(cx)) ? "A=\"b\"|LAST|OTHER|ON" : "A=\"b\"|LAST|LINUX|ON");
    ASSERT_LIST(target->deps, "//lib:base|@@zlib+//:zlib");
}
