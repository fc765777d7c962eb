#include "unit.h"

#include "base/yaml_doc.h"

static ct_yaml_doc parsed(const char *text) { return ct_yaml_doc_parse(cx, "test", buffer_of(text), CT_BAD_INPUT); }

static const ct_yaml_entry *entry_of(const char *text, const char *key) {
    ct_yaml_doc document = parsed(text);
    const ct_yaml_entry *entry = ct_yaml_doc_find(&document, key);
    ASSERT(entry);
    return entry;
}

TEST(yaml_values_read_back) {
    ct_list values = {0};
    CT_ADD(cx, &values, "null", "~", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xef\xbb\xbf", "\xc2\x85", "\xe2\x80\xa8");
    for (int i = 0; i < 3000; i++) {
        ct_list_add(cx, &values, random_text(""));
    }
    ct_yaml_doc document = {0};
    ct_yaml_doc_add(cx, &document, "a.b", CT_YAML_SEQUENCE, values);
    document = parsed(ct_yaml_doc_text(cx, &document));
    ASSERT_TEXT(document.first->key, "a.b");
    ASSERT_LIST(document.first->values, ct_list_join(cx, values, "|"));
}

TEST(mappings_become_dotted_keys) {
    const char *text = "a:\n  b:\n    - x\n    - y\n  c:\n";
    ASSERT_INT(entry_of(text, "a")->shape, CT_YAML_MAPPING);
    ASSERT_LIST(entry_of(text, "a.b")->values, "x|y");
    ASSERT_INT(entry_of(text, "a.b")->line, 2);
    ASSERT_INT(entry_of(text, "a.c")->shape, CT_YAML_NULL);
}

TEST(a_mappings_own_keys_beat_merged_ones) {
    const char *text = "a: &a {x: 1, y: 2, z: 3}\nb: {x: 4, <<: *a, y: 5}\n";
    ASSERT_LIST(entry_of(text, "b.x")->values, "4");
    ASSERT_LIST(entry_of(text, "b.y")->values, "5");
    ASSERT_LIST(entry_of(text, "b.z")->values, "3");
}

TEST(a_fault_gets_its_line_and_a_cure) {
    ASSERT_FAILS(parsed("a: 1\na: 2\n"), CT_BAD_INPUT, "test:2: a is given twice");
    ASSERT_FAILS(parsed("a:\n\tb: 1\n"), CT_BAD_INPUT, "this line has a tab");
    ASSERT_FAILS(parsed("```\na: 1\n```\n"), CT_BAD_INPUT, "remove the ``` lines");
    ASSERT_FAILS(parsed("a: 1\nb: \xff\n"), CT_BAD_INPUT, "test:2: this is not valid YAML");
    ASSERT_FAILS(parsed("a: *b\n"), CT_BAD_INPUT, "*b names no anchor");
}
