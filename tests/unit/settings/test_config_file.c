#include "unit.h"

#include "base/file.h"
#include "settings/config_file.h"

static const char *meaning(const char *text) {
    ct_inputs inputs = {0};
    ct_yaml_doc config = ct_config_parse(cx, &inputs, "crosstie.yaml", buffer_of(text), "/project");
    ct_list settings = {0};
    for (const ct_yaml_entry *entry = config.first; entry; entry = entry->next) {
        ct_list_add(cx, &settings, CT_CONCAT(cx, entry->key, "=", ct_list_join(cx, entry->values, "|")));
    }
    ct_list_sort(settings);
    return ct_list_join(cx, settings, " ");
}

TEST(a_file_as_people_type_it_means_what_the_clean_one_does) {
    static const char *const forms[] = {
        ("target:\n  cflags: [-O2, -g]\n  prefixes: [/project/sw]\n  rpath: true\nheaders:\n  hide: [absl, google/protobuf]\n"),
        ("\xef\xbb\xbftarget:\r\n  cflags: -O2 -g\r\n  prefixes: sw/\r\n  rpath: Yes\r\nheaders:\r\n  hide: absl/, google/protobuf/*"),
        ("# ours\n---\ntarget:   # both\n\n    cflags:\n    - -O2\n    - '-g'\n    -\n    prefixes: ./sw\n    rpath: on\n    cc:\n"
         "exec:\nheaders: {hide: absl google/protobuf}\n...\n---\n"),
        ("target.cflags: >\n  -O2\n  -g\ntarget.prefixes: sw\ntarget.rpath: 1\nheaders.hide: [./absl, google//protobuf]\n"),
    };
    for (size_t i = 0; i < CT_COUNT(forms); i++) {
        ASSERT_TEXT(
            meaning(forms[i]),
            "headers.hide=absl|google/protobuf target.cflags=-O2|-g target.prefixes=/project/sw target.rpath=true");
    }
    ASSERT_TEXT(meaning("# nothing yet\n"), "");
    ASSERT_TEXT(meaning("target: {cflags: [-DA=a b, '-DB=\"a -b\"', -I/a - Copy]}"),
                "target.cflags=-DA=a b|-DB=\"a -b\"|-I/a - Copy");
}

TEST(aliases_and_merges_repeat_settings) {
    ASSERT_TEXT(
        meaning("target: &all {cc: gcc, cflags: &c [-O2], cxxflags: [*c, -g]}\nexec: {<<: *all, cc: clang}"),
        "exec.cc=clang exec.cflags=-O2 exec.cxxflags=-O2|-g target.cc=gcc target.cflags=-O2 target.cxxflags=-O2|-g");
}

static void assert_refused(const char *text, const char *part) { ASSERT_FAILS(meaning(text), CT_BAD_INPUT, part); }

TEST(faults_are_named_with_their_line) {
    static const char *const faults[][2] = {
        {"target:\n  cflag: -O2\n",
         "crosstie.yaml:2: target.cflag is an unknown key\n  the nearest known key is target.cflags"},
        {"target:\nldflags: -s\n", "the nearest known key is target.ldflags"},
        {"target: {tools: {linker: ld}}", "target.tools.linker is an unknown key"},
        {"target:\n\tcc: gcc\n", "crosstie.yaml:2: this is not valid YAML"},
        {"target:\n\tcc: gcc\n", "indent with spaces"},
        {"target:\n  cc: gcc\nenv: {}\ntarget:\n  cxx: g++\n",
         "crosstie.yaml:4: target is given twice\n  it is also on line 1"},
        {"target:\n  cc: a\n  cc: b\n", "crosstie.yaml:3: target.cc is given twice"},
        {"target: {cc: gcc}\n---\nexec: {cc: gcc}\n", "crosstie.yaml:3: a second document"},
        {"target:\n  cc:gcc\n", "crosstie.yaml:1: target has a value of its own"},
        {"target: {ldflags: [-Wl,-z,now]}", "YAML splits a flag at its commas"},
        {"target: {cflags: -DA=\"b}", "unbalanced quote"},
        {"target: {rpath: maybe}", "write true or false"},
        {"target: {sysroot: [/a, /b]}", "it takes one value"},
        {"target: {prefixes: ~/sw}", "are not expanded"},
        {"target: {cflags: [-DA=1 -DB=2]}", "this looks like several"},
        {"target:\n  cflags:\n  - -isystem /sw/include\n", "this looks like several"},
        {"env: {set: {PATH: '/opt/bin:${PATH}'}}", "variables are not expanded"},
        {"env: {keep: *_HOME}", "put the value in quotes"},
        {"headers: {hide: /usr/include/absl}", "is not a header family"},
        {"# \n# caf\xe9\n", "crosstie.yaml:2: this is not valid YAML"},
        {"env: {set: {A: \"a\\0b\"}}", "NUL byte"},
        {"target:\n  cc:\xc2\xa0gcc\n  cxx: g++\n", "line 2 has a no-break space"},
        {"```yaml\ntarget: {}\n```\n", "remove the ``` lines"},
        {"target: {cc: {a: b}}", "target.cc is a mapping"},
        {"env: {set: {A=1: b}}", "env.set.A=1 is no variable"},
        {"- gcc\n", "this is not a setting"},
    };
    for (size_t i = 0; i < CT_COUNT(faults); i++) {
        assert_refused(faults[i][0], faults[i][1]);
    }
}

static ct_yaml_doc load(const char *named) {
    ct_inputs inputs = {.start_dir = in_scratch("sub")};
    return ct_config_load(cx, &inputs, scratch, named);
}

TEST(the_named_file_is_read_or_else_the_one_at_the_root) {
    ASSERT_TEXT(load(NULL).path, NULL);
    put("crosstie.yaml", "cuda: {path: usual}");
    put("site/other.yaml", "cuda: {path: named}");
    ASSERT_LIST(load(NULL).first->values, in_scratch("usual"));
    ASSERT_LIST(load(in_scratch("site/other.yaml")).first->values, in_scratch("site/named"));
}

static void assert_would_be_ignored(const char *name) {
    put(name, "");
    ASSERT_FAILS(load(NULL), CT_BAD_INPUT, CT_CONCAT(cx, in_scratch(name), " would be ignored"));
    ct_tree_remove(name);
}

TEST(a_misplaced_file_is_refused) {
    assert_would_be_ignored(".crosstie.yaml");
    assert_would_be_ignored("crosstie.yml");
    assert_would_be_ignored("sub/crosstie.yaml");
}

TEST(a_file_that_cannot_be_read_is_refused) {
    ASSERT_FAILS(load("absent.yaml"), CT_BAD_INPUT, "cannot read the configuration absent.yaml");
    ASSERT_FAILS(load("cuda"), CT_BAD_INPUT, "Bazel's own --config goes after the command");
    ct_file_symlink(cx, "absent", "crosstie.yaml");
    ASSERT_FAILS(load(NULL), CT_BAD_INPUT, "cannot read the configuration");
}
