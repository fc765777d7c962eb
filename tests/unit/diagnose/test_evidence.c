#include "base/secret.h"
#include "diagnose/evidence.h"
#include "unit.h"

static ct_excerpt excerpt_of(const char *text, size_t sequence, size_t offset) {
    ct_excerpt excerpt;
    ct_excerpt_set(&excerpt, &(ct_line){.cx = cx, .text = text, .number = sequence, .sequence = sequence}, offset);
    return excerpt;
}

TEST(a_long_line_is_cut_around_its_sign) {
    ct_excerpt excerpt = excerpt_of(ct_format(cx, "%01000d sign %01000d", 0, 0), 1, 1001);
    ASSERT(ct_has_prefix(excerpt.text, "...0") && ct_has_suffix(excerpt.text, "0..."));
    ASSERT_HAS(excerpt.text, " sign ");
}

TEST(a_cut_leaves_no_part_of_a_secret) {
    ct_secret_add(cx, "TOKEN", "a-known-hunter-4");
    ct_list secrets = CT_LIST("https://user:hunter2@host/a.tgz?sig=hunter3", "--token a-long-hunter2",
                              "Authorization: Bearer a-long-hunter2", "a-known-hunter-4");
    CT_EACH(secret, secrets) {
        for (int gap = 100; gap < 200; gap++) {
            const char *line =
                ct_format(cx, "%0200d %s %0*d sign %0*d %s %0200d", 0, secret, gap, 0, gap, 0, secret, 0);
            ct_excerpt excerpt = excerpt_of(line, 1, (size_t)(strstr(line, "sign") - line));
            ASSERT(!strstr(ct_hide_secrets(cx, excerpt.text), "nter"));
        }
    }
    ASSERT_HAS(excerpt_of(ct_format(cx, "PATH=%01000d:sign:%01000d", 0, 0), 1, 1006).text, ":sign:");
}

static void add(ct_evidence *evidence, const char *text, size_t sequence) {
    ct_excerpt excerpt = excerpt_of(text, sequence, 0);
    ct_evidence_add(evidence, &excerpt);
}

TEST(evidence_has_each_line_once_and_in_order) {
    ct_evidence evidence = {0};
    add(&evidence, "later", 9);
    add(&evidence, "earlier", 2);
    add(&evidence, "later again", 9);
    add(&evidence, "no line", 0);
    ASSERT_INT(evidence.count, 2);
    ASSERT_TEXT(evidence.lines[0].text, "earlier");
    ASSERT_TEXT(evidence.lines[1].text, "later");
}

TEST(full_evidence_takes_no_more) {
    ct_evidence evidence = {0};
    for (size_t sequence = 20; sequence > 0; sequence--) {
        add(&evidence, "line", sequence);
    }
    ASSERT_INT(evidence.count, CT_EVIDENCE_LINES);
}
